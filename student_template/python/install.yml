      - uses: actions/setup-python@v6
        with:
          python-version: "{{version}}"
