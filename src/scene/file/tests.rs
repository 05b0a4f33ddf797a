//! Scene files, clean and not.
