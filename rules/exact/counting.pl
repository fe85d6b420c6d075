:- module(miai_counting,
          [ prisoners/2,                % ?Colour, ?Count
            score/1,                    % ?Lead
            score/2,                    % +Dead, ?Lead
            best_play/2,                % ?Lead, ?Move
            lead/3                      % +Black, +White, -Lead
          ]).

/** <module> Counting a finished game

First the dead stones are agreed on, and then the rest is arithmetic under the
position's rule set. The count is `proved` only if every point is pass_secure/2.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(judged/dead_stones), [in_doubt/2]).
:- use_module(miai_rules(judged/scoring)).
:- use_module(safety).

%!  prisoners(?Colour, ?Count) is nondet.
%
%   Colour has taken Count stones.

prisoners(Colour, Count) :-
    some_colour(Colour),
    goban:python(prisoners(Colour), Count).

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
    counted(Dead, _, Removed, Black, White),
    total(Removed, Black, White, Total),
    (   number(Lead)
    ->  Lead =:= Total
    ;   Lead = Total
    ).

%!  best_play(?Lead, ?Move) is semidet.
%
%   If both sides play perfectly to the end, Black leads by Lead after komi, and Move
%   is one that does so for the side to play. Whatever the rule set, this counts by area
%   and lets no position be repeated. Two passes end the game. Then stones are dead only
%   on the opponent's pass_secure/2 points. The board may have up to 62 points, but more
%   than a dozen empty ones seldom give a proof.
%
%       ?- best_play(Lead, Move).

best_play(Lead, Move) :-
    maybe_move(Move),
    goban:python(best_play, [Area, Best]),
    lead(Area, 0, Total),
    (   number(Lead)
    ->  Lead =:= Total
    ;   Lead = Total
    ),
    (   Move = Best
    ->  true
    ;   after([Move], goban:python(best_play, [Area, _]))
    ).

%   All that `miai score` says.

count(Dead, Lead, Removed, Seki, Black, White, Doubtful) :-
    counted(Dead, How, Removed, Black, White),
    total(Removed, Black, White, Lead),
    (   How == judged,
        \+ ruleset('tromp-taylor')
    ->  seki_stones(Dead, Seki)
    ;   Seki = []
    ),
    (   How-Dead == judged-auto,
        \+ ruleset('tromp-taylor')
    ->  in_doubt(Removed, Groups),
        exclude(ord_intersect(Seki), Groups, Doubtful)
    ;   Doubtful = []
    ).

%   counted(+Dead, -How, -Removed, -Black, -White): the stones that come off, and the
%   points that each side then surrounds.

counted(Dead, exactly, [], Black, White) :-
    ruleset('tromp-taylor'),
    ( Dead == auto ; Dead == [] ),
    !,
    findall(Point, empty(Point), Empty),
    regions(Empty, Regions),
    maplist(surrounded(Regions), [black, white], [Black, White]).
counted(Dead, exactly, Removed, Black, White) :-
    \+ ruleset('tromp-taylor'),
    maplist(secure_space, [black, white], [Black, White]),
    ord_union(Black, White, Spaces),
    exclude(empty, Spaces, Removed),
    aggregate_all(count, point(_), Size),
    aggregate_all(count, pass_secure(_, _), Size),
    (   Dead == auto
    ->  true
    ;   must_be(ground, Dead),
        maybe_points(Dead),
        findall(Stone, (member(Named, Dead), chain_stone(Named, Stone)), Stones),
        sort(Stones, Removed)
    ),
    !.
counted(Dead, judged, Removed, Black, White) :-
    removed(Dead, Removed),
    maplist(scoring_points(Dead), [black, white], [Black, White]).

surrounded(Regions, Colour, Points) :-
    findall(Region, (member(Region, Regions), surrounding(Region, Colour)), Own),
    ord_union(Own, Points).

secure_space(Colour, Points) :-
    findall(Point, (pass_secure(Colour, Point), \+ stone(Point, Colour)), Points).

total(Removed, BlackPoints, WhitePoints, Lead) :-
    maplist(tally(Removed), [black, white], [BlackPoints, WhitePoints], [Black, White]),
    lead(Black, White, Lead).

lead(Black, White, Lead) :-
    komi(Komi),
    goban:python(compensation, Extra),
    Lead is Black - White - Komi - Extra.

tally(Removed, Colour, Points, Tally) :-
    length(Points, Territory),
    opponent(Colour, Opponent),
    (   ruleset(japanese)
    ->  prisoners(Colour, Taken),
        stones_among(Removed, Opponent, Dead),
        Tally is Territory + Taken + Dead
    ;   aggregate_all(count, stone(_, Colour), Stones),
        stones_among(Removed, Colour, Dead),
        Tally is Territory + Stones - Dead
    ).

stones_among(Stones, Colour, Count) :-
    aggregate_all(count, (member(Stone, Stones), stone(Stone, Colour)), Count).
