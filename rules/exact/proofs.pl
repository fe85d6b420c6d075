:- module(miai_proofs,
          [ certainty/2,                % :Goal, ?Certainty
            lens/2,                     % :Goal, ?Points
            main_line/2,                % :Goal, ?Moves
            weighed/2                   % :Goal, ?Report
          ]).

/** <module> What one goal rests on

Each of these solves its goal once, as if that were the whole query, and fails if the
goal does. What the goal consulted still counts towards the query's own certainty.
*/

:- use_module(miai_rules(internal/prelude)).

:- meta_predicate certainty(0, ?), lens(0, ?), main_line(0, ?), weighed(0, ?).

%!  certainty(:Goal, ?Certainty) is semidet.
%
%   Goal holds, and its first answer is `proved` or `estimated`. To ask how certain a
%   "no" is, negate the goal.
%
%       ?- chain(Chain, _), certainty(safe(Chain), proved).

certainty(Goal, Certainty) :-
    maybe_certainty(Certainty),
    weighed(Goal, [Certainty, _, _]).

%!  lens(:Goal, ?Points) is semidet.
%
%   Goal holds, and its first answer rests on Points. If it is proved, no move
%   elsewhere changes it.

lens(Goal, Points) :-
    maybe_points(Points),
    weighed(Goal, [_, Lens, _]),
    sort(Lens, Sorted),
    same_points(Points, Sorted).

%!  main_line(:Goal, ?Moves) is semidet.
%
%   Goal holds, and Moves are the line in which the loser of its last reading resists
%   the most.
%
%       ?- main_line(best(capturable(c6, _)), Moves).

main_line(Goal, Moves) :-
    weighed(Goal, [_, _, Moves]).

%   weighed(:Goal, ?Report): Report lists its certainty, lens and main line.

weighed(Goal, Report) :-
    citation(Before),
    cite(nothing),
    setup_call_cleanup(goban:python(open_part, _),
                       (   apart(Goal)
                       ->  citation(Cited),
                           goban:python(weigh_part(Cited), Found)
                       ),
                       goban:python(close_part, _)),
    (   ( goban:is_hint ; Cited == none )
    ->  cite(nothing),
        cite(Before)
    ;   true
    ),
    Report = Found.
