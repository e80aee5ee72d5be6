<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="4" skipped="0" failures="1" errors="0" uuid="51f897a2-32d9-410f-8804-0eb24e15eb89" timestamp="2026-12-29T07:03:23.438+00:00" time="0.815">
    <testsuite name="kettle" tests="3" skipped="0" errors="0" failures="1">
        <testcase name="tests::boils" classname="kettle" timestamp="2026-12-29T07:03:23.441+00:00" time="0.042"/>
        <testcase name="tests::retried" classname="kettle" timestamp="2026-12-29T07:03:23.957+00:00" time="0.033">
            <flakyFailure timestamp="2026-12-29T07:03:23.488+00:00" time="0.468" message="thread &apos;tests::retried&apos; (23162) panicked at src/lib.rs:5:24" type="test failure with exit code 101">thread &apos;tests::retried<system-out>running 1 test</system-out>
                <system-err>thread &apos;tests::retried</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="tests::leaks" classname="kettle" timestamp="2026-12-29T07:03:23.440+00:00" time="0.471">
            <failure message="thread &apos;tests::leaks&apos; (23157) panicked at src/lib.rs:3:22" type="test failure with exit code 101">thread &apos;tests::leaks</failure>
            <rerunFailure timestamp="2026-12-29T07:03:23.920+00:00" time="0.332" message="thread &apos;tests::leaks&apos; (23177) panicked at src/lib.rs:3:22" type="test failure with exit code 101">thread &apos;tests::leaks<system-out>running 1 test</system-out>
                <system-err>thread &apos;tests::leaks</system-err>
            </rerunFailure>
            <system-out>running 1 test</system-out>
            <system-err>thread &apos;tests::leaks</system-err>
        </testcase>
    </testsuite>
    <testsuite name="kettle::spout" tests="1" skipped="0" errors="0" failures="0">
        <testcase name="pours" classname="kettle::spout" timestamp="2026-12-29T07:03:23.990+00:00" time="0.052"/>
    </testsuite>
</testsuites>
