:- module(miai_tesuji,
          [ double_atari/3,             % ?Chain, ?Other, ?Move
            throw_in/2,                 % ?Chain, ?Move
            ladder_breaker/2,           % ?Chain, ?Move
            connect_and_die/2,          % ?Chain, ?Move
            vital_point/2,              % ?Chain, ?Point
            eye_count/3                 % ?Chain, ?Worst, ?Best
          ]).

/** <module> A player's words

Each is a few lines over the readings, and a model for rules of your own.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading), [any_will_do/1]).
:- use_module(capture).
:- use_module(goals).
:- use_module(life).
:- use_module(proofs).

%!  double_atari(?Chain, ?Other, ?Move) is nondet.
%
%   Move puts two chains in atari at once, and one of them can't be saved. If both
%   are left free, each pair comes once.

double_atari(Chain, Other, Move) :-
    maybe_point(Other),
    (   ( var(Chain), var(Other) )
    ->  Order = (<)
    ;   true
    ),
    atari_by(Chain, Owner, Attacker, Move),
    liberty(Other, Move),
    \+ same_chain(Chain, Other),
    compare(Order, Chain, Other),
    atari_by(Other, Owner, Attacker, Move),
    forces(Attacker, (taken(Chain, Owner) ; taken(Other, Owner)), Move).

atari_by(Chain, Owner, Attacker, Move) :-
    maybe_point(Move),
    chain(Chain, Owner),
    opponent(Owner, Attacker),
    liberties(Chain, 2),
    liberty(Chain, Move),
    after([Attacker-Move], atari(Chain)).

%!  throw_in(?Chain, ?Move) is nondet.
%
%   Move puts a lone stone next to Chain, where it can be taken at once, and so
%   captures or kills a chain that could otherwise be saved.

throw_in(Chain, Move) :-
    liberty(Chain, Move),
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    \+ ( adjacent(Move, Next), stone(Next, Attacker) ),
    after([Attacker-Move], (atari(Move), \+ ko(_))),
    (   capturable(Chain, Move),
        \+ captured(Chain)
    ->  true
    ;   kills(Chain, Move),
        \+ dead(Chain)
    ).

%!  ladder_breaker(?Chain, ?Move) is nondet.
%
%   Chain can be caught in a ladder, but not once its owner has played Move, which
%   doesn't touch it.
%
%       ?- ladder_breaker(d4, Move).

ladder_breaker(Chain, Move) :-
    maybe_point(Move),
    chain(Chain, Owner),
    lens(ladder(Chain, _), Path),
    member(Move, Path),
    \+ liberty(Chain, Move),
    after([Owner-Move], \+ ladder(Chain, _)).

%!  connect_and_die(?Chain, ?Move) is nondet.
%
%   Move captures Chain with an atari that it could answer by connecting, only to
%   leave the larger chain in atari, or with no liberty at all. This is oiotoshi.

connect_and_die(Chain, Move) :-
    atari_by(Chain, Owner, Attacker, Move),
    once(after([Attacker-Move],
               ( liberty(Chain, Last),
                 liberty(Friend, Last),
                 stone(Friend, Owner),
                 \+ same_chain(Chain, Friend),
                 forall(after([Owner-Last], liberties(Chain, Count)), Count == 1)
               ))),
    capturable(Chain, Move).

%!  vital_point(?Chain, ?Point) is nondet.
%
%   Chain lives if its owner plays on Point, and dies if the opponent does.

vital_point(Chain, Point) :-
    maybe_point(Point),
    unsettled(Chain),
    kills(Chain, Point),
    Point \== pass,
    lives(Chain, Point).

%!  eye_count(?Chain, ?Worst, ?Best) is nondet.
%
%   Chain gets Worst eyes if the opponent moves first, and Best if its owner does.
%   That is 2 if it lives outright. Otherwise it is 1 if Chain alone surrounds up to
%   seven points, or will after three more moves, and else 0.

eye_count(Chain, Worst, Best) :-
    chain(Chain, Owner),
    opponent(Owner, Attacker),
    Eye = has_solid_eye(Chain, Owner),
    eyes(Chain, Attacker, assured(Owner, Eye), Fewest),
    (   Fewest == 2
    ->  Most = 2
    ;   any_will_do(Move),
        eyes(Chain, Owner, forces(Owner, Eye, Move), Most)
    ),
    Worst-Best = Fewest-Most.

eyes(Chain, Mover, Reading, Count) :-
    (   life_outcome(Chain, Mover, life)
    ->  Count = 2
    ;   within(3, Reading)
    ->  Count = 1
    ;   Count = 0
    ).

has_solid_eye(Chain, Owner) :-
    stone(Chain, Owner),
    liberty(Chain, Point),
    is_closed_in([Point], [], Chain, Owner).

is_closed_in([], _, _, _).
is_closed_in([Point|Points], Inside, Chain, Owner) :-
    (   ( memberchk(Point, Inside) ; same_chain(Chain, Point) )
    ->  is_closed_in(Points, Inside, Chain, Owner)
    ;   \+ stone(Point, Owner),
        \+ length(Inside, 7),
        findall(Next, adjacent(Point, Next), More, Points),
        is_closed_in(More, [Point|Inside], Chain, Owner)
    ).
