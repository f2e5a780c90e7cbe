//! The owner of the strings and arrays that C structs point to.

use core::any::Any;
use core::ffi::c_char;

/// Its pointers stay valid until it is dropped, since moving a `Vec` does not move its items.
#[derive(Default)]
pub struct Arena {
    strings: Vec<Vec<u8>>,
    arrays: Vec<Box<dyn Any>>,
}

impl Arena {
    /// A copy that ends in NUL.
    pub fn string(&mut self, text: &str) -> *const c_char {
        if text.is_empty() {
            return c"".as_ptr();
        }
        let copy = [text.as_bytes(), b"\0"].concat();
        let pointer = copy.as_ptr();
        self.strings.push(copy);
        pointer.cast()
    }

    pub fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let pointer = items.as_ptr();
        if !items.is_empty() {
            self.arrays.push(Box::new(items));
        }
        pointer
    }
}
