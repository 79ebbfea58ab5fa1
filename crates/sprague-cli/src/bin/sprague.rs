//! The program that `cargo install` makes. The Python package has its own way into the command.

fn main() -> std::process::ExitCode {
    sprague_cli::main(std::env::args_os().collect()).into()
}
