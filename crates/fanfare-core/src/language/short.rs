//! Short forms of large numbers, such as 1.2M. The units are the CLDR's. They are listed here
//! because ICU4X has them only as an unstable feature, and all hosts must agree.

use std::fmt::Write;

use super::{Digits, NumberFormat};

/// A language, then each unit: its power of ten, as a digit of base 16, and its name. `_` is a
/// space that does not break. Of the languages that match, the last counts.
const UNITS: &str = "\
ar 3_ألف 6_مليون 9_مليار c_ترليون
cs 3_tis. 6_mil. 9_mld. c_bil.
da 3_t 6_mio. 9_mia. c_bio.
de 6_Mio. 9_Mrd. c_Bio.
el 3_χιλ. 6_εκ. 9_δισ. c_τρισ.
es 3_mil 6_M 9_mil_M c_B
fa 3_هزار 6_میلیون 9_میلیارد c_تریلیون
fi 3_t. 6_milj. 9_mrd. c_bilj.
fr 3_k 6_M 9_Md c_Bn
hi 3_हज़ार 5_लाख 7_क॰ 9_अ॰ b_ख॰
hu 3_E 6_M 9_Mrd c_B
id 3_rb 6_jt 9_M c_T
it 3K 6_Mln 9_Mld c_Bln
ja 4万 8億 c兆
ko 3천 4만 8억 c조
nb 3k 6_mill. 9_mrd. c_bill.
nl 3K 6_mln. 9_mld. c_bln.
no 3k 6_mill. 9_mrd. c_bill.
pl 3_tys. 6_mln 9_mld c_bln
pt 3_mil 6_mi 9_bi c_tri
ro 3_K 6_mil. 9_mld. c_tril.
ru 3_тыс. 6_млн 9_млрд c_трлн
sv 3_tn 6_mn 9_md c_bn
tr 3_B 6_Mn 9_Mr c_Tn
uk 3_тис. 6_млн 9_млрд c_трлн
vi 3_N 6_Tr 9_T c_NT
zh 4万 8亿 c万亿
zh-Hant 4萬 8億 c兆";

const ENGLISH: &str = "3K 6M 9B cT";

/// How one language shortens numbers.
#[derive(Clone, Copy, Debug)]
pub struct ShortForms(&'static str);

impl ShortForms {
    pub const ENGLISH: Self = Self(ENGLISH);
    /// No unit's name is longer.
    pub const MOST_BYTES: usize = 24;

    /// `expanded` is a tag with its script. A language that is not listed has the English units.
    pub fn of(expanded: &str) -> Self {
        let mut rows = UNITS.rsplit('\n').filter_map(|row| row.split_once(' '));
        let leads = |tag: &str| (expanded.strip_prefix(tag)).is_some_and(|it| it.starts_with('-'));
        Self(
            rows.find(|(tag, _)| leads(tag))
                .map_or(ENGLISH, |row| row.1),
        )
    }

    /// Rounds toward zero, so that it never claims more than there is. With no `places` it has one
    /// below 100 units, which is left out if it is a zero, unless the number `is_running`.
    pub fn write(
        self,
        out: &mut String,
        number: &Digits,
        format: &NumberFormat,
        (places, is_running): (Option<usize>, bool),
    ) {
        let (whole, _) = number.parts();
        let unit = self.0.rsplit(' ').find_map(|unit| {
            let (power, name) = unit.split_at_checked(1)?;
            let power = power.chars().next()?.to_digit(16)? as usize;
            Some((
                whole.len().checked_sub(power).filter(|kept| *kept > 0)?,
                name,
            ))
        });
        let Some((kept, name)) = unit else {
            return format.write(out, number, true);
        };
        let (units, rest) = whole.split_at(kept);
        let has_tenths = kept < 3 && (is_running || !rest.starts_with('0'));
        let places = places.unwrap_or(has_tenths.into()).min(rest.len());
        let sign = if number.is_negative() { "-" } else { "" };
        let point = if places > 0 { "." } else { "" };
        let mut short = Digits::EMPTY;
        for part in [sign, units, point, &rest[..places]] {
            // It is no longer than the whole number, which fitted.
            short.write_str(part).ok();
        }
        format.write(out, &short, kept > 4);
        out.extend(
            name.chars()
                .map(|one| if one == '_' { '\u{a0}' } else { one }),
        );
    }
}
