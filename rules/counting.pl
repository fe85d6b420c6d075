:- module(miai_counting,
          [ prisoners/2,                % ?Colour, ?Count
            score/1,                    % ?Lead
            score/2,                    % +Dead, ?Lead
            lead/3                      % +Black, +White, -Lead
          ]).

/** <module> Counting a finished game

First the dead stones are agreed on, and then the rest is arithmetic under the
position's rule set. The count is `proved` only if every point is pass_secure/2.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(arguments).
:- use_module(board).
:- use_module(evidence).
:- use_module(holdings).
:- use_module(safety).

%!  prisoners(?Colour, ?Count) is nondet.
%
%   Colour has taken Count stones.

prisoners(Colour, Count) :-
    some_colour(Colour),
    goban:python([counting, prisoners, Colour], Count).

%!  score(?Lead) is semidet.
%
%   Black leads by Lead after komi, as the board stands. Chinese rules give White a
%   point for each handicap stone, and AGA rules for each but the first.
%
%       ?- score(Lead).

score(Lead) :-
    score(auto, Lead).

%!  score(+Dead, ?Lead) is semidet.
%
%   Black leads by Lead if the chains of the stones Dead are dead, and no others.

score(Dead, Lead) :-
    (   (   ruleset('tromp-taylor')
        ;   is_settled(Dead)
        )
    ->  true
    ;   estimated
    ),
    maplist(tally(Dead), [black, white], [Black, White]),
    lead(Black, White, Total),
    (   number(Lead)
    ->  Lead =:= Total
    ;   Lead = Total
    ).

lead(Black, White, Lead) :-
    komi(Komi),
    goban:python([counting, compensation], Extra),
    Lead is Black - White - Komi - Extra.

is_settled(Dead) :-
    aggregate_all(count, point(_), Size),
    aggregate_all(count, pass_secure(_, _), Size),
    removed(Dead, Stones),
    dead_stones(Stones).

%   All that `miai score` says.

count(Dead, Lead, Removed, Seki, Black, White) :-
    score(Dead, Lead),
    removed(Dead, Removed),
    (   ruleset('tromp-taylor')         % it judges no stones
    ->  Seki = []
    ;   seki_stones(Dead, Seki)
    ),
    maplist(scoring_points(Dead), [black, white], [Black, White]).

tally(Dead, Colour, Tally) :-
    scoring_points(Dead, Colour, Points),
    length(Points, Territory),
    opponent(Colour, Opponent),
    (   ruleset(japanese)
    ->  prisoners(Colour, Taken),
        stones_among(Dead, Opponent, Removed),
        Tally is Territory + Taken + Removed
    ;   aggregate_all(count, stone(_, Colour), Stones),
        stones_among(Dead, Colour, Removed),
        Tally is Territory + Stones - Removed
    ).

stones_among(Dead, Colour, Count) :-
    removed(Dead, Stones),
    aggregate_all(count, (member(Stone, Stones), stone(Stone, Colour)), Count).
