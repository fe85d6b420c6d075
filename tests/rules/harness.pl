:- module(harness, [position/1, position/2]).

/** <module> Loads the unit tests, and lets them set up a position from a diagram
*/

:- use_module(library(plunit)).
:- add_import_module(harness, miai, start).

position(Rows) :-
    position(grid, Rows).

position(Spec, Rows) :-
    goban:python(mount(Spec, Rows), _),
    miai_evidence:forget_evidence.

%   run_tests/1 succeeds for a test that doesn't exist.

outcome(Unit, Test, Outcome) :-
    (   \+ plunit:current_test(Unit, Test, _, _, _)
    ->  Outcome = missing
    ;   run_tests(Unit:Test)
    ->  Outcome = passed
    ;   Outcome = failed
    ).

:- begin_tests(harness).
test(fails) :- fail.
:- end_tests(harness).

:- prolog_load_context(directory, Folder),
   directory_file_path(Folder, '*.plt', Pattern),
   expand_file_name(Pattern, Files),
   load_files(Files, []).
