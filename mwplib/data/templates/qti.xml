{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro feedback(ident, html) %}
<itemfeedback ident="{{ ident }}"><flow_mat><material><mattext texttype="text/html">{{ html }}</mattext></material></flow_mat></itemfeedback>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ id }}" title="{{ title }}">
    <section ident="root_section">
{% for section in sections %}
{% set group = id ~ "-" ~ loop.index %}
{% if section.pool %}
      <section ident="{{ group }}" title="{{ section.pool }}">
        <selection_ordering><selection>
          <selection_number>1</selection_number>
          <selection_extension><points_per_item>{{ section.points | plain }}</points_per_item></selection_extension>
        </selection></selection_ordering>
{% endif %}
{% for name, exercise in section.questions.items() %}
  {% set numeric = exercise.kind == "numeric" %}
  {% set item = group ~ "-" ~ loop.index %}
      <item ident="{{ item }}" title="{{ name }}">
        <itemmetadata><qtimetadata>
          {{ field("question_type", "numerical_question" if numeric else "multiple_choice_question") }}
          {{ field("points_possible", section.points | plain) }}
        </qtimetadata></itemmetadata>
        <presentation>
          <material><mattext texttype="text/html">{{ exercise | question }}</mattext></material>
  {% if numeric %}
          <response_str ident="response1" rcardinality="Single">
            <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
          </response_str>
  {% else %}
          <response_lid ident="response1" rcardinality="Single"><render_choice>
    {% for option in exercise.options %}
            <response_label ident="{{ item }}-{{ loop.index }}"><material><mattext texttype="text/plain">{{ option.text }}</mattext></material></response_label>
    {% endfor %}
          </render_choice></response_lid>
  {% endif %}
        </presentation>
        <resprocessing>
          <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
  {% for option in exercise.options %}
    {% if not numeric and not option.right %}
          <respcondition continue="Yes">
            <conditionvar><varequal respident="response1">{{ item }}-{{ loop.index }}</varequal></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="{{ item }}-{{ loop.index }}_fb"/>
          </respcondition>
    {% endif %}
  {% endfor %}
  {% for option in exercise.options %}
    {% if option.right %}
          <respcondition continue="No">
      {% if numeric %}
            <conditionvar><or>
              <varequal respident="response1">{{ option.text }}</varequal>
              <and>
                <vargte respident="response1">{{ (exercise.answer - (exercise | canvas_margin)) | plain }}</vargte>
                <varlte respident="response1">{{ (exercise.answer + (exercise | canvas_margin)) | plain }}</varlte>
              </and>
            </or></conditionvar>
      {% else %}
            <conditionvar><varequal respident="response1">{{ item }}-{{ loop.index }}</varequal></conditionvar>
      {% endif %}
            <setvar action="Set" varname="SCORE">100</setvar>
          </respcondition>
    {% endif %}
  {% endfor %}
        </resprocessing>
        {{ feedback("general_fb", exercise | solution) }}
  {% for option in exercise.options %}
    {% if not numeric and not option.right %}
        {{ feedback(item ~ "-" ~ loop.index ~ "_fb", option.feedback | html) }}
    {% endif %}
  {% endfor %}
      </item>
{% endfor %}
{% if section.pool %}
      </section>
{% endif %}
{% endfor %}
    </section>
  </assessment>
</questestinterop>
