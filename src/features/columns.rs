//! Sixteen tokens or groups side by side, so that their features are found in vectors.
//!
//! The compiler turns a loop over the lanes of columns into vector code, provided that its body does not branch or read
//! a table. So the code that such loops call joins tests with `&` and `|`, never `&&` and `||`.

/// The tokens or groups whose features are found at once.
pub const LANES: usize = 16;

/// Defines a struct, and a twin that has an array for each of its fields.
macro_rules! columns {
    ($(#[$doc:meta])* struct $row:ident in $columns:ident[$length:expr] { $($(#[$about:meta])* $field:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $row { $($(#[$about])* pub $field: $type,)+ }

        #[derive(Default)]
        struct $columns { $($field: [$type; $length],)+ }

        impl $columns {
            #[inline(always)]
            fn get(&self, at: usize) -> $row {
                $row { $($field: self.$field[at],)+ }
            }

            #[inline(always)]
            fn set(&mut self, at: usize, row: $row) {
                $(self.$field[at] = row.$field;)+
            }
        }
    };
}
pub(super) use columns;
