      - name: Install Rust
        run: rustup toolchain install {{version}} --profile minimal --no-self-update && rustup default {{version}}
