//! kurbo calls the standard library's mathematics, which would be a second copy of libm. These
//! definitions take its place.

macro_rules! from_libm {
    ($($name:ident($x:ident: $float:ty $(, $y:ident: $same:ty)?);)*) => {$(
        // SAFETY: this is the C function's own signature, and the runtime's definition is weak.
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        extern "C" fn $name($x: $float $(, $y: $same)?) -> $float {
            libm::$name($x $(, $y)?)
        }
    )*};
}

from_libm! {
    sin(x: f64);
    cos(x: f64);
    tan(x: f64);
    atan(x: f64);
    pow(x: f64, y: f64);
    atan2(x: f64, y: f64);
}
