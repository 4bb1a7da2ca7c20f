//! Oddsmith's page. It is built as two modules, whose entry points are in `bin/`: `duel` holds only the Duel tab, and
//! `full` holds everything. Each module also serves as its own worker.

mod app;
mod browser;
mod chart;
mod duel;
pub mod entry;
mod import;
mod keeping;
mod party;
mod questions;
mod reactive;
mod replay;
mod running;
mod share;
mod tab;
mod tool;
mod tool_tabs;
mod types;
mod widgets;
