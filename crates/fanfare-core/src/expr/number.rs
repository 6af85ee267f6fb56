//! Arithmetic: exact on whole numbers of 64 bits, and never infinite or NaN.

use std::cmp::Ordering;

use super::Op;
use crate::value::Value;

fn whole(number: i128) -> Option<Value> {
    (i128::from(i64::MIN)..=i128::from(u64::MAX))
        .contains(&number)
        .then_some(Value::Int(number))
}

/// The value as a whole number, if it is one.
pub fn as_whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Int(whole) => Some(whole),
        Value::Number(number) if libm::trunc(number) == number => Some(number as i128),
        _ => None,
    }
}

pub fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match a.as_number()?.partial_cmp(&b.as_number()?)? {
        // Past 2^53, different whole numbers share a float.
        Ordering::Equal => Some(as_whole(a).cmp(&as_whole(b))),
        unequal => Some(unequal),
    }
}

pub fn apply(op: Op, a: &Value, b: &Value, c: &Value) -> Option<Value> {
    if op == Op::Clamp {
        let capped = if order(a, c)?.is_gt() { c } else { a };
        return Some(if order(capped, b)?.is_lt() { b } else { capped }.clone());
    }
    if let Some(exact) = exactly(op, a, b).and_then(whole) {
        return Some(exact);
    }
    let number = roughly(op, a.as_number()?, b.as_number(), c.as_number())?;
    if !number.is_finite() {
        return None;
    }
    let rounded = matches!(op, Op::Floor | Op::Ceil | Op::Round).then_some(number as i128);
    Some(rounded.and_then(whole).unwrap_or(Value::Number(number)))
}

fn exactly(op: Op, a: &Value, b: &Value) -> Option<i128> {
    match (op, a, b) {
        (Op::Add, &Value::Int(a), &Value::Int(b)) => a.checked_add(b),
        (Op::Subtract, &Value::Int(a), &Value::Int(b)) => a.checked_sub(b),
        (Op::Multiply, &Value::Int(a), &Value::Int(b)) => a.checked_mul(b),
        (Op::Remainder, &Value::Int(a), &Value::Int(b)) => a.checked_rem(b),
        (Op::Abs, &Value::Int(a), _) => a.checked_abs(),
        (Op::Floor | Op::Ceil | Op::Round, &Value::Int(a), _) => Some(a),
        _ => None,
    }
}

fn roughly(op: Op, a: f64, b: Option<f64>, c: Option<f64>) -> Option<f64> {
    Some(match op {
        Op::Add => a + b?,
        Op::Subtract => a - b?,
        Op::Multiply => a * b?,
        Op::Divide => a / b?,
        Op::Remainder => libm::fmod(a, b?),
        Op::Abs => libm::fabs(a),
        Op::Floor => libm::floor(a),
        Op::Ceil => libm::ceil(a),
        Op::Round => libm::round(a),
        Op::Sqrt => libm::sqrt(a),
        Op::Pow => libm::pow(a, b?),
        Op::Log10 => libm::log10(a),
        Op::Sin => sine(a),
        Op::Cos => sine(a + 90.0),
        Op::Atan2 => libm::atan2(a, b?).to_degrees(),
        Op::Mix if c? == 1.0 => b?,
        Op::Mix => a + (b? - a) * c?,
        _ => return None,
    })
}

/// Exact at every right angle.
fn sine(degrees: f64) -> f64 {
    if libm::fmod(degrees, 180.0) == 0.0 {
        0.0
    } else {
        libm::sin(libm::fmod(degrees, 360.0).to_radians())
    }
}
