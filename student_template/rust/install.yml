      - name: Install Rust
        run: rustup toolchain install {{rust}} --profile minimal --no-self-update && rustup default {{rust}}
