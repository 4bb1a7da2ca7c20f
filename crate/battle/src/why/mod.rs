//! What sets side A's losses apart from its wins. A run notes some [`Incident`]s in its first battles, and
//! [`contrasts`] picks the few that go with the result most.

mod contrast;
mod incident;
mod sample;

pub use contrast::{Contrast, contrasts};
pub use incident::{Incident, IncidentKind};
pub(crate) use sample::Sampler;
pub use sample::{SAMPLED_BATTLES, Sample};
