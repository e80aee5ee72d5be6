<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="10" failures="2" errors="0" time="0.916">
  <testsuite name="undefined" errors="0" failures="2" skipped="2" timestamp="2026-12-29T07:03:15" time="0.649" tests="10">
    <testcase classname=" boils" name=" boils" time="0.002">
    </testcase>
    <testcase classname=" leaks" name=" leaks" time="0">
      <failure>Error: wet</failure>
    </testcase>
    <testcase classname=" skipped" name=" skipped" time="0">
      <skipped/>
    </testcase>
    <testcase classname=" planned" name=" planned" time="0">
    </testcase>
    <testcase classname="steel pours" name="steel pours" time="0.001">
    </testcase>
    <testcase classname="steel lid shuts" name="steel lid shuts" time="0">
    </testcase>
    <testcase classname="glass pours" name="glass pours" time="0">
      <failure>Error: cracked</failure>
    </testcase>
    <testcase classname="clay dries" name="clay dries" time="0">
      <skipped/>
    </testcase>
    <testcase classname="hooked stands" name="hooked stands" time="0.003">
    </testcase>
    <testcase classname="again retried" name="again retried" time="0.001">
    </testcase>
    <testcase classname=" expected failure" name=" expected failure" time="0.001">
    </testcase>
    <testcase classname=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." name=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." time="0">
      <failure>Error: hook</failure>
    </testcase>
  </testsuite>
</testsuites>
