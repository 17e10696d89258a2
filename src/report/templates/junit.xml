<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="gretel" tests="{{ tests.len() }}" failures="{{ self.count("failure") }}" errors="{{ self.count("error") }}">
  <testsuite name="{{ name }}" tests="{{ tests.len() }}" failures="{{ self.count("failure") }}" errors="{{ self.count("error") }}">
    <properties>
      {%- for (name, value) in properties %}
      <property name="{{ name }}" value="{{ value }}"/>
      {%- endfor %}
    </properties>
    {%- for test in tests %}
    <testcase classname="{{ test.group }}" name="{{ test.group }} {{ test.name }}">
      {%- if let Some(problem) = test.problem %}
      <{{ problem.element }} type="{{ problem.kind }}" message="{{ problem.text.lines().next().unwrap_or_default() }}">{{ problem.text }}</{{ problem.element }}>
      {%- endif %}
      {%- if !test.printed.is_empty() %}
      <system-out>{{ test.printed }}</system-out>
      {%- endif -%}
    </testcase>
    {%- endfor %}
  </testsuite>
</testsuites>
