//! The forms in which tables and choices are declared.

/// Declares a table. Its doc comments are the help that authors see.
///
/// ```text
/// table! {
///     /// Adds swings that die away.
///     pub struct Wobble as "a wobble" lasting 420.0 {
///         /// The reach of the first swing.
///         #[is(required)]
///         wobble: Option<f64>,
///         /// Swings a second.
///         #[within(1.0, 30.0)]
///         hz: f64 = 7.0,
///         ..Conditional,
///     }
/// }
/// ```
///
/// - Each key becomes a method of `Table<Wobble>`. The types that it can have are in `values.rs`.
/// - A default can be a formula of the method's arguments: `min_size(size): f64 = 0.6 * size`.
/// - `#[is(…)]` sets flags of its [`Entry`](super::Entry), and `#[within(…)]` clamps it.
/// - `..Other` adds the keys of another table, which `into()` then reads.
/// - `lasting` adds `at`, `for`, `until` and `during`, with that default length, and `span()`.
/// - A `structure` block lists keys that the compiler reads, each with what it `Holds`.
macro_rules! table {
    (
        $(#[doc = $about:literal])*
        $vis:vis struct $table:ident $(as $name:literal)? $(lasting $length:tt)? {
            $(
                $(#[doc = $help:literal])+
                $(#[is($($flag:ident),+)])?
                $(#[within($least:expr, $most:expr)])?
                $key:ident $(($($given:ident),+))?: $type:ty $(= $default:expr)?,
            )*
            $(..$shared:ty,)*
        }
        $(structure {
            $(
                $(#[doc = $part_help:literal])+
                $(#[is($($part_flag:ident),+)])?
                $part:ident: $holds:expr,
            )+
        })?
    ) => {
        $(#[doc = $about])*
        $vis struct $table;

        #[allow(unused_imports, unused_parens, clippy::wrong_self_convention)]
        const _: () = {
            use $crate::timeline::declare as d;

            impl d::Keys for $table {
                const SECTION: &'static d::Section = &d::Section {
                    name: concat!($($name)?),
                    about: concat!($($about),*).trim_ascii(),
                    own: &[
                        $(d::Entry {
                            default: d::table!(@shown $type $(, [$($given)+])? $(, = $default)?),
                            $($($flag: true,)+)?
                            $(range: Some([$least, $most]),)?
                            ..d::key(
                                d::key_name(stringify!($key)),
                                <$type as d::KeyType>::HOLDS,
                                concat!($($help),+).trim_ascii(),
                            )
                        },)*
                        $(d::Entry {
                            default: d::table!(@shown d::Time, = $length),
                            ..d::key("for", d::Holds::Instant, "How long it lasts.")
                        },)?
                        $($(d::Entry {
                            structure: true,
                            same_in_portrait: true,
                            $($($part_flag: true,)+)?
                            ..d::key(
                                d::key_name(stringify!($part)),
                                { use d::Holds::*; $holds },
                                concat!($($part_help),+).trim_ascii(),
                            )
                        },)+)?
                    ],
                    shared: &[
                        $({ let _: f64 = $length; &d::SPAN },)?
                        $(<$shared as d::Keys>::SECTION,)*
                    ],
                };
                const FIRST_KEY: &'static str = match Self::SECTION.own {
                    [first, ..] => first.name,
                    [] => "",
                };
                const NAMES: &'static d::KeyNames = &d::KeyNames {
                    own: concat!($(stringify!($key), " ",)* "for"),
                    inner: &[
                        &[$(<$shared as d::Keys>::NAMES),*],
                        $(<$type as d::KeyType>::TABLES,)*
                    ],
                };
            }

            impl<'a> d::Table<'a, $table> {
                $(
                    $(#[doc = $help])+
                    pub fn $key(&self $($(, $given: f64)+)?) -> <$type as d::KeyType>::Out<'a> {
                        let key = const { d::key_name(stringify!($key)) };
                        let value = d::table!(@read $type, self, key $(, $default)?);
                        $(let value = d::Clamp::clamped(value, $least, $most);)?
                        value
                    }
                )*
                $(
                    /// Without `at` it starts `after` an earlier span, or with its composition.
                    /// `None` when it hangs on a beat that this play does not have.
                    pub fn span(&self, after: Option<f64>) -> Option<$crate::timeline::clock::Span> {
                        self.span_lasting(after, $length)
                    }
                )?
            }

            $(impl<'a> From<d::Table<'a, $table>> for d::Table<'a, $shared> {
                fn from(table: d::Table<'a, $table>) -> Self {
                    table.typed()
                }
            })*
        };
    };

    (@read $type:ty, $table:expr, $key:expr) => {
        <$type as d::NeedsNoDefault>::read($table, $key)
    };
    (@read $type:ty, $table:expr, $key:expr, $default:expr) => {
        <$type as d::TakesDefault>::read_or($table, $key, $default)
    };

    (@shown $type:ty) => { None };
    (@shown $type:ty, = $default:expr) => {
        Some(d::DefaultValue::Fixed(|| <$type as d::TakesDefault>::written($default)))
    };
    (@shown $type:ty, [$($given:ident)+], = $formula:expr) => {
        Some(d::DefaultValue::Formula(stringify!($formula)))
    };
}

/// Declares a kind of layer: a [`table!`] that is named by its first key, and that also has the
/// keys of every layer.
macro_rules! layer_kind {
    (
        $(#[doc = $about:literal])*
        $vis:vis struct $table:ident as $name:literal $(lasting $length:tt)? { $($keys:tt)* }
        $(structure $structure:tt)?
    ) => {
        $crate::timeline::declare::table! {
            $(#[doc = $about])*
            $vis struct $table as $name $(lasting $length)? {
                $($keys)*
                ..$crate::timeline::builder::LayerKeys,
            }
            $(structure $structure)?
        }
    };
}

/// Declares an enum of tables that stand in one place, and that their first keys tell apart.
macro_rules! any_table {
    ($(#[$attribute:meta])* $vis:vis enum $any:ident { $($table:ident,)+ }) => {
        $(#[$attribute])*
        $vis enum $any<'a> {
            $($table($crate::timeline::declare::Table<'a, $table>),)+
        }

        const _: () = {
            use $crate::timeline::declare as d;

            impl d::AnyTable for $any<'_> {
                const SECTIONS: &'static [&'static d::Section] =
                    &[$(<$table as d::Keys>::SECTION),+];
                const NAMES: &'static [&'static d::KeyNames] = &[$(<$table as d::Keys>::NAMES),+];
                type Out<'a> = $any<'a>;

                fn of(table: d::Untyped<'_>) -> Option<$any<'_>> {
                    $(if table.has(<$table as d::Keys>::FIRST_KEY) {
                        return Some($any::$table(table.typed()));
                    })+
                    None
                }
            }
        };
    };
}

/// Declares an enum with the name that a pack writes for each variant. With `impl` it names the
/// variants of an enum that is declared elsewhere, and must name them all.
macro_rules! choices {
    ($(#[$attribute:meta])* $vis:vis enum $choice:ident { $($variant:ident = $name:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $choice {
            $($variant,)+
        }

        $crate::timeline::declare::choices!(impl $choice { $($variant = $name,)+ });
    };
    (impl $choice:ident { $($variant:ident = $name:literal,)+ }) => {
        impl $crate::timeline::declare::Choice for $choice {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

pub(in crate::timeline) use {any_table, choices, layer_kind, table};
