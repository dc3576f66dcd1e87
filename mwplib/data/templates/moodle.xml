<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for exercise in exercises %}
  {% set numeric = exercise.kind == "numeric" %}
  <question type="{{ 'numerical' if numeric else 'multichoice' }}">
    <name><text>{{ "%0*d" % (loop.length | string | length, loop.index) }}. {{ exercise.topic }}</text></name>
    <questiontext format="html"><text>{{ exercise | question }}</text></questiontext>
    <generalfeedback format="html"><text>{{ exercise | solution }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <penalty>{{ 0.2 if numeric else 0.3333333 if exercise.options | length > 2 else 1 }}</penalty>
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
  {% for title, texts in exercise.hints.stages().items() %}
    <hint format="html"><text>{{ "<p><b>" ~ title ~ "</b></p>" }}{{ texts | lines }}</text></hint>
  {% endfor %}
    <tags><tag><text>{{ exercise.topic }}</text></tag></tags>
  </question>
{% endfor %}
</quiz>
