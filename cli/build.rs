include!("../store/build.rs");
