# Runs at every build, as cmake -P. configure_file leaves OUTPUT alone unless its text changes.

# `git archive` fills this in (see .gitattributes).
set(commit "$Format:%H$")

# An unpacked archive may lie inside some other repository, which git would answer for.
if(EXISTS ${SOURCE_DIR}/.git)
  set(git git --no-optional-locks -C ${SOURCE_DIR})
  execute_process(COMMAND ${git} rev-parse HEAD OUTPUT_VARIABLE commit ERROR_QUIET)
  execute_process(COMMAND ${git} status --porcelain --untracked-files=no
    OUTPUT_VARIABLE changes ERROR_QUIET)
endif()

if(commit MATCHES "^[0-9a-f]+")
  string(SUBSTRING ${commit} 0 12 commit)
else()
  set(commit unknown)
endif()
if(changes)
  string(APPEND commit " with changes")
endif()
configure_file(${SOURCE_DIR}/core/host/version.cpp.in ${OUTPUT} @ONLY)
