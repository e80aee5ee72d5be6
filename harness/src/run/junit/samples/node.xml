<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="boils" time="0.002458" classname="test"/>
	<testcase name="leaks" time="0.000765" classname="test" failure="wet">
		<failure type="testCodeFailure" message="wet">[Error [ERR_TEST_FAILURE]: wet] {</failure>
	</testcase>
	<testcase name="skipped" time="0.003203" classname="test">
		<skipped type="skipped" message="true"/>
	</testcase>
	<testcase name="planned" time="0.000335" classname="test">
		<skipped type="todo" message="true"/>
	</testcase>
	<testsuite name="steel" time="0.001926" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="host">
		<testcase name="pours" time="0.000404" classname="test"/>
		<testsuite name="lid" time="0.000783" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
			<testcase name="shuts" time="0.000325" classname="test"/>
		</testsuite>
	</testsuite>
	<testsuite name="glass" time="0.006769" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="host">
		<testcase name="pours" time="0.000658" classname="test" failure="cracked">
			<failure type="testCodeFailure" message="cracked">Error [ERR_TEST_FAILURE]: cracked</failure>
		</testcase>
	</testsuite>
	<testcase name="clay" time="0.000208" classname="test">
		<skipped type="skipped" message="true"/>
	</testcase>
	<testsuite name="hooked" time="0.001014" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="stands" time="0.000209" classname="test"/>
	</testsuite>
	<testsuite name="parent" time="0.000825" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="child" time="0.000369" classname="test"/>
	</testsuite>
	<testsuite name="fine parent" time="0.000571" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="fine child" time="0.000199" classname="test"/>
	</testsuite>
	<testcase name="todo that fails" time="0.000158" classname="test" failure="x">
		<skipped type="todo" message="true"/>
		<failure type="testCodeFailure" message="x">[Error [ERR_TEST_FAILURE]: x] {</failure>
	</testcase>
	<!-- tests 13 -->
	<!-- suites 5 -->
	<!-- pass 7 -->
	<!-- fail 3 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 2 -->
	<!-- duration_ms 426.043719 -->
</testsuites>
