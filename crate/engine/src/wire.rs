//! Tasks and outcomes as bytes, on their way to a worker and back. Only the build that wrote them reads them.
//!
//! They are bytes because a long fight's outcome holds a million numbers, and building those as JavaScript values
//! would stall the page.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::Task;

pub fn write(message: &impl Serialize) -> Vec<u8> {
    // Writing to a vector cannot fail.
    postcard::to_allocvec(message).unwrap_or_default()
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

pub fn write_task<T: Task>(task: &T) -> Vec<u8> {
    write(&(T::NAME, task))
}

/// Runs the task and writes its outcome, if the bytes hold a `T`.
pub fn run_task<T: Task>(bytes: &[u8]) -> Option<Vec<u8>> {
    let (name, task) = postcard::take_from_bytes::<&str>(bytes).ok()?;
    (name == T::NAME).then(|| read::<T>(task))?.map(|task| write(&task.run()))
}
