use std::process::ExitCode;

fn main() -> ExitCode {
    gretel::run_command_line()
}
