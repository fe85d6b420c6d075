:- module(miai_capture,
          [ ladder/2,                   % ?Chain, ?Moves
            net/2,                      % ?Chain, ?Move
            snapback/2,                 % ?Chain, ?Move
            capturable/2,               % ?Chain, ?Move
            escapes/2,                  % ?Chain, ?Move
            safe/1,                     % ?Chain
            captured/1                  % ?Chain
          ]).

/** <module> Capturing chains, and saving them

This is tactics: a chain that reaches enough liberties has escaped, whether or
not it can go on to live. The result's assumptions say how many were enough.
A result that takes a ko counts only inside with_ko/1.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/claims)).
:- use_module(goals).

%!  capturable(?Chain, ?Move) is nondet.
%
%   The opponent, moving first, captures Chain by starting with Move. A capture
%   that is taken straight back doesn't count. The best move comes first.
%
%       ?- capturable(e5, Move).

capturable(Chain, Move) :-
    maybe_move(Move),
    planned(sides(Chain, Owner, Attacker), achieves(assured(Attacker, taken(Chain, Owner)), Move)).

%!  escapes(?Chain, ?Move) is nondet.
%
%   Once its owner has played Move, Chain can't be captured. Move is `pass` if
%   nothing else will do, as in a seki.

escapes(Chain, Move) :-
    maybe_move(Move),
    planned(chain(Chain, Owner), achieves(keeps(Owner, \+ taken(Chain, Owner)), Move)).

%!  safe(?Chain) is nondet.
%
%   Chain can't be captured, even if the opponent moves first.

safe(Chain) :-
    planned(chain(Chain, Owner), keeps(Owner, \+ taken(Chain, Owner))).

%!  captured(?Chain) is nondet.
%
%   Chain can't escape, even if its owner moves first.

captured(Chain) :-
    planned(sides(Chain, Owner, Attacker), assured(Attacker, taken(Chain, Owner))).

sides(Chain, Owner, Attacker) :-
    chain(Chain, Owner),
    opponent(Owner, Attacker).

%!  net(?Chain, ?Move) is nondet.
%
%   Chain could escape, and Move captures it without touching it, by standing in
%   the way of its two or three liberties. That takes at most six moves in all: a
%   longer chase is no net.

net(Chain, Move) :-
    maybe_point(Move),
    liberties(Chain, Count),
    between(2, 3, Count),
    \+ captured(Chain),
    distinct(Move, in_the_way(Chain, Move)),
    \+ liberty(Chain, Move),
    sides(Chain, Owner, Attacker),
    within(6, forces(Attacker, taken(Chain, Owner), Move)).

%   The nearest points come first.

in_the_way(Chain, Point) :-
    beyond(Chain, Point).
in_the_way(Chain, Point) :-
    beyond(Chain, Next),
    adjacent(Next, Point),
    empty(Point).

beyond(Chain, Point) :-
    liberty(Chain, Liberty),
    adjacent(Liberty, Point),
    empty(Point).

%!  snapback(?Chain, ?Move) is nondet.
%
%   Move puts Chain in atari with a stone that Chain can take, only to be taken
%   itself on the same point.

snapback(Chain, Move) :-
    maybe_point(Move),
    sides(Chain, Owner, Attacker),
    liberties(Chain, 2),
    liberty(Chain, Move),
    once(after([Attacker-Move],
               ( atari(Move),
                 liberty(Move, Take),
                 after([Owner-Take], (atari(Chain), liberty(Chain, Move), \+ ko(Move)))
               ))),
    capturable(Chain, Move).

%!  ladder(?Chain, ?Moves) is nondet.
%
%   Moving first, the opponent captures Chain with nothing but ataris. Moves is
%   the main line, with an answer for each first move that works. A ladder that
%   needs a ko, or ends in a snapback, is none.

ladder(Chain, [Attacker-Move|Moves]) :-
    sides(Chain, Defender, Attacker),
    liberties(Chain, Count),
    Count =< 2,
    liberty(Chain, Move),
    after([Attacker-Move], caught(Chain, Defender, Line)),
    Moves = Line.

%   caught(+Chain, +Defender, -Line): Defender is to move, and nothing helps.

caught(Chain, Defender, []) :-
    empty(Chain),
    !,
    \+ ( forall(adjacent(Chain, Next), (stone(Next, Colour), Colour \== Defender)),
         adjacent(Chain, Captor),
         atari(Captor)
       ).
caught(Chain, Defender, Line) :-
    \+ ko(_),
    atari(Chain),
    findall(Move, way_out(Chain, Move), Found),
    sort(Found, Moves),
    all_fail([pass|Moves], Chain, Defender, Line).

%   A chain in atari can extend, or capture a chain that touches it. A lone stone
%   can also prepare a snapback, by leaving its captor no other liberty: it fills one,
%   or saves a chain that would be taken with it.

way_out(Chain, Move) :-
    liberty(Chain, Move).
way_out(Chain, Move) :-
    liberty(Chain, Last),
    stone(Chain, Defender),
    liberty(Doomed, Last),
    stone(Doomed, Defender),
    atari(Doomed),
    touches(Doomed, Enemy),
    atari(Enemy),
    liberty(Enemy, Move).
way_out(Chain, Move) :-
    \+ ( adjacent(Chain, Next), same_chain(Chain, Next) ),
    stone(Chain, Defender),
    opponent(Defender, Attacker),
    liberty(Chain, Last),
    after([Attacker-Last], (liberties(Last, 2), liberty(Last, Move))),
    Move \== Chain.

%   The main line is the longest resistance.

all_fail([], _, _, []).
all_fail([Move|Moves], Chain, Defender, Line) :-
    (   after([Defender-Move], stone(Chain, Defender))
    ->  once(after([Defender-Move], ladder(Chain, Chase))),
        all_fail(Moves, Chain, Defender, Other),
        longer([Defender-Move|Chase], Other, Line)
    ;   all_fail(Moves, Chain, Defender, Line)
    ).

longer(Line, Other, Longer) :-
    length(Line, Length),
    length(Other, OtherLength),
    (   Length > OtherLength
    ->  Longer = Line
    ;   Longer = Other
    ).

%   What the search knows about these: see internal/claims.pl.

miai_claims:lemma(Attacker, taken(Chain, Owner), never, _, fight(Chain, Chain, Owner)) :-
    opponent(Owner, Attacker),
    stone(Chain, Owner).

miai_claims:first_move(safe(Chain), Move, miai_capture:escapes(Chain, Move)).
miai_claims:first_move(captured(Chain), Move, miai_capture:capturable(Chain, Move)).
