//! A long list of floats in a message, as one run of bytes: reading a million one by one would
//! stall the page.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(floats: &[f64], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(bytemuck::cast_slice(floats))
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
    let bytes = <&[u8]>::deserialize(from)?;
    if !bytes.len().is_multiple_of(size_of::<f64>()) {
        return Err(D::Error::custom("a float is cut short"));
    }
    Ok(bytemuck::pod_collect_to_vec(bytes))
}
