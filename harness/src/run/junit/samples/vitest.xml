<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="12" failures="3" errors="0" time="0.037523722">
    <testsuite name="js/kettle.test.mjs" timestamp="2026-12-29T07:03:19.685Z" hostname="host" tests="12" failures="3" errors="0" skipped="3" time="0.037523722">
        <testcase classname="js/kettle.test.mjs" name="boils" time="0.003746184">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="leaks" time="0.016409259">
            <failure message="wet" type="Error">Error: wet</failure>
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="skipped" time="0">
            <skipped/>
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="planned" time="0">
            <skipped/>
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="steel &gt; pours" time="0.000338986">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="steel &gt; lid &gt; shuts" time="0.000285425">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="glass &gt; pours" time="0.001081038">
            <failure message="cracked" type="Error">Error: cracked</failure>
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="clay &gt; dries" time="0">
            <skipped/>
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="hooked &gt; stands" time="0.000213921">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="retried" time="0.001328311">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="expected failure" time="0.003572249">
        </testcase>
        <testcase classname="js/kettle.test.mjs" name="hooked" time="0.005938705">
            <failure message="hook" type="Error">Error: hook</failure>
        </testcase>
    </testsuite>
</testsuites>
