# Gates each merge request against its base. Copy it to .gitlab-ci.yml, or include it there.
gate:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0  # The whole history, so that the base is in it.
  script:
    - ci/install-packages git
    - ci/setup -DBUILD_TESTING=OFF
    - ci/gate "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  allow_failure:
    exit_codes: 3  # An inconclusive comparison shows as a warning.
  artifacts:
    when: always
    paths:
      - out/gate/
    reports:
      junit: out/gate/gate.xml
