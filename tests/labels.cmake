# CTest reads this after it has listed the tests. scripts/sanitize leaves out those that get a label here.

# Gives a label to the tests whose names match each regular expression. They are the slow ones, so they start first.
function(n64opt_label label)
    foreach(pattern IN LISTS ARGN)
        set(tests ${n64opt-tests_TESTS})
        list(FILTER tests INCLUDE REGEX "${pattern}")
        if(tests)
            set_tests_properties(${tests} PROPERTIES LABELS ${label} COST 100)
        else()
            message(WARNING "No test matches ${pattern}")
        endif()
    endforeach()
endfunction()

# These judge how good the results are, on large inputs or at length. Other tests run the same code on small ones.
n64opt_label(quality
    "^Corpus\\."
    "RealMap"
    "^AllPasses\\."
    "^Animation\\.PosedVerticesAreWhere"
    "^Cli\\.TheBytesDoNotDependOnThreads"
    "^EachLevelPass\\."
    "^Fit\\.GivesUpNothing"
    "^Hardship\\.AScanTooLarge"
    "^Levels\\.CullingAndPainting"
    "^Levels\\.SetsAreTighter"
    "^Lods\\.FollowTheSettings"
    "^Lods\\.OfEachSample"
    "^Props\\.AreLegal")

# These are about what other programs make of our output, or need a limit on memory that a sanitizer cannot bear.
# The test of the report in a browser has no label, since it alone runs the code that makes the report.
n64opt_label(external
    "Emulat"
    "\\.AMipsBuild"
    "CSource\\.CompilesToTheSameBytes"
    "^Example\\."
    "^Workflow\\."
    "^Hardship\\.FilesThatAreBrokenOnPurpose")
