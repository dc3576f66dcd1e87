<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for section in sections %}
{% if section.pool %}
  <question type="category">
    <category><text>$course$/top/{{ title | category }}/{{ section.pool | category }}</text></category>
  </question>
{% endif %}
{% for name, exercise in section.questions.items() %}
  {% set numeric = exercise.kind == "numeric" %}
  <question type="{{ 'numerical' if numeric else 'multichoice' }}">
    <name><text>{{ name }}</text></name>
    <questiontext format="html"><text>{{ exercise | question }}</text></questiontext>
    <generalfeedback format="html"><text>{{ exercise | solution }}</text></generalfeedback>
    <defaultgrade>{{ section.points | plain }}</defaultgrade>
    <penalty>{{ exercise | penalty }}</penalty>
  {% if not numeric %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
  {% endif %}
  {% for option in exercise.options %}
    <answer fraction="{{ 100 if option.right else 0 }}" format="plain_text">
      <text>{{ option.text }}</text>
    {% if numeric %}
      <tolerance>{{ (exercise.tolerance if option.right else option.text | tolerance) | plain }}</tolerance>
    {% endif %}
      <feedback format="html"><text>{{ option.feedback | html }}</text></feedback>
    </answer>
  {% endfor %}
  {% for rung in exercise.hints.ladder %}
    <hint format="html"><text>{{ "<p><b>" ~ rung.title ~ "</b></p>" }}{{ rung.lines | lines }}</text></hint>
  {% endfor %}
    <tags><tag><text>{{ exercise.topic }}</text></tag></tags>
  </question>
{% endfor %}
{% endfor %}
</quiz>
