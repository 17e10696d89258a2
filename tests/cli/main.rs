//! gretel as its users run it. Java tests need a JDK.

mod authoring;
mod beginners;
mod check;
mod class;
mod corpus;
mod feedback;
mod formats;
mod functions;
mod harness;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod manual;
mod messages;
mod overwriting;
mod pages;
#[cfg(target_os = "linux")]
mod platforms;
mod released;
#[cfg(target_os = "linux")]
mod sandbox;
mod solve;
#[cfg(target_os = "linux")]
mod stranger;
