:- begin_tests(patterns).

shapes :-
    position([". . . . . . .",
              ". X X . . . .",
              ". . . . . O .",
              ". X X . O . O",
              ". . . X . . .",
              ". . . . . . ."]).

test(a_bamboo_joint, all(Points == [[b3, b5, b4, c4]])) :-
    shapes,
    pattern(bamboo_joint, Points).

test(a_pattern_may_be_recursive, nondet) :-
    shapes,
    pattern(miai_run, [b5, b3, d2]).

test(a_tiger_mouth, nondet) :-
    shapes,
    pattern(tiger_mouth, [f3]).

test(a_diagram_matches_in_any_symmetry_and_colour, set(Colour-Point == [white-g4])) :-
    shapes,
    diagram(["X a |",
             ". X |"], Colour, [Point]).

:- end_tests(patterns).
