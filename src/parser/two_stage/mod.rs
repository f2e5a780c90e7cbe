//! The method of Arauchi et al.
