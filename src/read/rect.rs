//! A box on a page.

/// A box on a page, in any unit. The vertical axis points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Rect {
    /// The left edge.
    pub left: f32,
    /// The top edge.
    pub top: f32,
    /// The right edge.
    pub right: f32,
    /// The bottom edge.
    pub bottom: f32,
}

impl Rect {
    /// The box with this corner and size.
    pub fn sized(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The smallest box that holds some points, if there are any.
    pub(crate) fn around(points: impl IntoIterator<Item = [f32; 2]>) -> Option<Self> {
        points.into_iter().map(|[x, y]| Self::sized(x, y, 0.0, 0.0)).reduce(Self::union)
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The distance from the left edge to the right.
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// The distance from the top edge to the bottom.
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// Whether the box is finite and not inside out, and is more than a point.
    pub(crate) fn is_sound(&self) -> bool {
        [self.width(), self.height()].iter().all(|size| (0.0..1e9).contains(size)) && self.width() + self.height() > 0.0
    }
}
