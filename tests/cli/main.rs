//! gretel as its users run it. Java tests need a JDK.

mod authoring;
mod beginners;
mod check;
mod class;
#[cfg(target_os = "linux")]
mod classroom50;
#[cfg(target_os = "linux")]
mod compilers;
mod corpus;
mod feedback;
mod formats;
mod functions;
mod harness;
mod homework;
mod labelled;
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
mod state;
#[cfg(target_os = "linux")]
mod stranger;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod workflow;
