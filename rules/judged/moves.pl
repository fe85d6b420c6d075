:- module(miai_moves,
          [ candidate/4,                % ?Colour, ?Point, ?Value, ?Reason
            settled_fight/2             % ?Chain, ?Status
          ]).

/** <module> Moves that are worth a thought

Each clause of reason/4 is one kind of move, after those of Sei's GOG. All its
reading is at a glance.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(exact/edges)).
:- use_module(miai_rules(exact/life)).
:- use_module(area).
:- use_module(corners).
:- use_module(miai_rules(exact/territory), [eye/2]).
:- use_module(eyes).
:- use_module(groups).
:- use_module(nearness).

%!  candidate(?Colour, ?Point, ?Value, ?Reason) is nondet.
%
%   Colour has a Reason to play on Point, such as capture(d4), that is worth roughly
%   Value points. A move may have several. The player searches most where their sum
%   is high.
%
%       ?- candidate(black, Point, Value, Reason).

candidate(Colour, Point, Value, Reason) :-
    maybe_point(Point),
    some_colour(Colour),
    remembered(candidates(Colour, Found)),
    member(Point-Value-Reason, Found).

candidates(Colour, Candidates) :-
    opponent(Colour, Opponent),
    findall(Point-Value-Reason,
            ( at_a_glance(reason(Colour-Opponent, Point, Value, Reason)),
              Point \== pass,
              legal(Colour, Point)
            ),
            All),
    list_to_set(All, Candidates).

reason(Colour-_, Point, 4, corner_sequence) :-
    corner_move(Colour, Point, _).
reason(Colour-_, Point, 2, extend_from(Stone)) :-
    between(3, 4, Line),
    edge_line(Stone, Line),
    stone(Stone, Colour),
    steps_away(Stone, 3, Point),
    edge_line(Point, Line),
    is_open(Point, 2).
reason(Colour-Opponent, Point, 2, invade_corner) :-
    corner_grid([_, _, [_, _, Point|_], [_, _, _, Star|_]|_]),
    stone(Star, Opponent),
    is_open(Point, 1),
    \+ ( between(2, 3, Steps), steps_away(Point, Steps, Near), stone(Near, Colour) ).
reason(Colour-_, Point, 2, link(X, Y)) :-
    between_groups(Colour, X, Y, Point).
reason(_-Opponent, Point, 2, separate(X, Y)) :-
    between_groups(Opponent, X, Y, Point).
reason(Colour-Opponent, Point, Value, race(Chain, Rival)) :-
    shut_in(Opponent, Rival, Value),
    touches(Rival, Chain),
    shut_in(Colour, Chain, _),
    with_ko(best(wins_race(Chain, Rival, Point))).
reason(_-Opponent, Point, Value, capture(Chain)) :-
    at_stake(Chain, Opponent, Value),
    with_ko(best(capturable(Chain, Point))).
reason(Colour-_, Point, Value, escape(Chain)) :-
    at_stake(Chain, Colour, Value),
    with_ko(best(escapes(Chain, Point))).
reason(_-Opponent, Point, 4, cut(X, Y)) :-
    loose(Opponent, X, Y),
    with_ko(best(cut(X, Y, Point))).
reason(Colour-_, Point, 4, connect(X, Y)) :-
    loose(Colour, X, Y),
    with_ko(best(connects(X, Y, Point))).
reason(_, Point, 12, eye_space) :-
    eye(_, Points),
    eye_shape(Points, 1, 2, Vital),
    member(Point, Vital).
reason(_-Opponent, Point, Value, kill(Chain)) :-
    shut_in(Opponent, Chain, Value),
    with_ko(best(kills(Chain, Point))),
    \+ dead(Chain).
reason(Colour-_, Point, Value, live(Chain)) :-
    shut_in(Colour, Chain, Value),
    with_ko(best(lives(Chain, Point))),
    with_ko(best(kills(Chain, _))).
reason(_-Opponent, Point, 3, enclose(Chain)) :-
    way_out(Opponent, Chain, Point).
reason(Colour-_, Point, 3, break_out(Chain)) :-
    way_out(Colour, Chain, Point).
reason(_, Point, 3, moyos_meet) :-
    frontier(black, Point),
    once(frontier(white, Point)).
reason(Colour-_, Point, 1, enlarge_moyo) :-
    frontier(Colour, Point).
reason(_-Opponent, Point, 1, reduce_moyo) :-
    frontier(Opponent, Point).
reason(Colour-Opponent, Point, 2, contact(Stone)) :-
    last_move(Stone),
    Stone \== pass,
    stone(Stone, Opponent),
    touches(Stone, Own),
    ( liberty(Own, Point) ; liberty(Stone, Point) ),
    after([Colour-Point], (liberties(Point, Count), Count >= 3)).

%!  settled_fight(?Chain, ?Status) is nondet.
%
%   Chain is short of liberties or of room, and yet its Status doesn't depend on who
%   moves first: it is `captured`, `safe`, `dead` or `alive`.

settled_fight(Chain, Status) :-
    chain(Chain, _),
    size(Chain, Size),
    Size >= 2,
    \+ pass_alive(Chain),
    liberties(Chain, Count),
    (   Count =< 3,
        captured(Chain)
    ->  Status = captured
    ;   Size >= 4,
        Count =< 8,
        elbow_room(Chain, Room),
        Room =< 12
    ->  ( dead(Chain) -> Status = dead ; \+ with_ko(best(kills(Chain, _))), Status = alive )
    ;   Count =< 2,
        safe(Chain),
        Status = safe
    ).

%   steps_away(+Point, +Steps, ?Other): by the shortest way, whatever stands on it.

steps_away(Point, Steps, Other) :-
    spread(point, [Point], Steps, Rings),
    last([[Point]|Rings], Ring),
    member(Other, Ring).

is_open(Point, Reach) :-
    \+ ( between(0, Reach, Steps), steps_away(Point, Steps, Near), stone(Near, _) ).

%   Point is a jump or a knight's move from the last stone, and a jump from each of
%   two chains that are not near each other.

between_groups(Owner, X, Y, Point) :-
    last_move(Last),
    Last \== pass,
    between(2, 3, Steps),
    steps_away(Last, Steps, Point),
    is_open(Point, 1),
    setof(Chain, Stone^( steps_away(Point, 2, Stone),
                         stone(Stone, Owner),
                         names_chain(Chain, Stone)
                       ), Chains),
    once(( append(_, [X|Later], Chains), member(Y, Later), \+ near(X, Y) )).

%   A chain whose fate depends on who moves first. Cutting stones count for more.

at_stake(Chain, Owner, Value) :-
    chain(Chain, Owner),
    liberties(Chain, Count),
    Count =< 3,
    \+ safe(Chain),
    \+ captured(Chain),
    size(Chain, Size),
    aggregate_all(count, touches(Chain, _), Enemies),
    Value is 2 * Size + 2 * Enemies.

%   A large chain with little room. It must be at the last move, as these readings
%   are slow.

shut_in(Owner, Chain, Value) :-
    weak(Owner, Chain, Room),
    Room =< 8,
    size(Chain, Size),
    Value is 2 * Size + Room.

weak(Owner, Chain, Room) :-
    last_move(Stone),
    Stone \== pass,
    setof(Close, close_to(Stone, Close), Chains),
    member(Chain, Chains),
    stone(Chain, Owner),
    size(Chain, Size),
    Size >= 4,
    \+ pass_alive(Chain),
    elbow_room(Chain, Room),
    Room =< 20.

close_to(Stone, Chain) :-
    ( Point = Stone ; adjacent(Stone, Point) ),
    stone(Point, _),
    names_chain(Chain, Point).

way_out(Owner, Chain, Point) :-
    weak(Owner, Chain, Room),
    Room > 8,
    liberty(Chain, Point),
    aggregate_all(count, (adjacent(Point, Next), empty(Next)), Open),
    Open >= 3.

loose(Owner, X, Y) :-
    chain(X, Owner),
    near(X, Y),
    X @< Y,
    \+ linked(X, Y),
    once(( touches(X, _) ; touches(Y, _) )).

%   An empty point just outside a large moyo.

frontier(Colour, Point) :-
    remembered(frontiers(Colour, Points)),
    member(Point, Points).

frontiers(Colour, Points) :-
    findall(Point, ( moyo(Colour, Moyo),
                     Moyo = [_, _, _, _, _, _|_],
                     member(Inside, Moyo),
                     adjacent(Inside, Point),
                     empty(Point),
                     \+ memberchk(Point, Moyo)
                   ), All),
    sort(All, Points).
