// For the documentation's example with a store.
include!("../store/build.rs");
