include!("../../store/build.rs");
