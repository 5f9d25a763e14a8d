judge_module(compile USES judge_sandbox)
file(GLOB native_tracer CONFIGURE_DEPENDS support/trace/*)
judge_embed(judge_compile compile::language_files ${native_tracer}
  languages.json frameworks.json support/Build.java support/probes.sh support/start.c support/start.py
  support/fork_server.py support/java_archive.sh support/error_lines.sh support/Switch.java support/switch.c support/switch.h support/switch.py
  support/leaks.c support/leaks.wraps support/prompts.c support/prompts.cpp support/quiet_imports.py
  support/throw_trace.cpp support/pytest_trial.py support/JunitTrial.java
  support/trace_run.py support/trace_hooks.py support/trace_values.py
  support/TraceBuild.java support/TraceForm.java support/TraceFrame.java support/TraceHeap.java
  support/TraceHooks.java support/TraceNames.java support/TraceRecorder.java support/TraceRun.java
  support/TraceStart.java support/TraceStreams.java support/TraceText.java
  support/junit_jars.txt support/JunitAdapter.java support/JunitBuild.java support/JunitFailure.java
  support/JunitReport.java support/JunitScanner.java support/JunitStart.java support/JunitTests.java
  support/JunitWatch.java
  support/lab_build.sh support/lab_runner.h support/unit_main.cpp support/gtest_tests.h
  support/catch2_main.cpp support/catch2_tests.h support/doctest_main.cpp support/doctest_tests.h
  support/lab_pytest.py support/lab_pytest_failure.py support/lab_pytest_guard.py
  support/lab_pytest_load.py)

# The judge compiles these for each toolchain. Built here too, they come under warnings and lint.
add_library(judge_start OBJECT support/start.c support/switch.c support/leaks.c
  support/prompts.c support/prompts.cpp support/throw_trace.cpp support/trace/trace.c)
judge_warnings(judge_start)
set_target_properties(judge_start PROPERTIES UNITY_BUILD OFF)
if(BUILD_TESTING)
  target_sources(judge_start PRIVATE support/unit_main.cpp support/catch2_main.cpp
    support/doctest_main.cpp)
endif()
