:- module(miai_ko_threats,
          [ ko_threat/3                 % ?Colour, ?Move, ?Size
          ]).

/** <module> Ko threats
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/life)).
:- use_module(miai_rules(exact/threats)).
:- use_module(miai_rules(internal/reading)).
:- use_module(groups).

%!  ko_threat(?Colour, ?Move, ?Size) is nondet.
%
%   Colour's Move is a threat/3 to kill or capture stones of the opponent's, or to
%   save his own. Size is roughly what it gains if it is ignored, in points: twice the
%   stones, and for a group the room that it has. The largest come first.
%
%       ?- ko_threat(black, Move, Size).

ko_threat(Colour, Move, Size) :-
    maybe_point(Move),
    some_colour(Colour),
    findall(Gain-Point, (at_stake(Colour, Fact, Gain), threatened(Fact, Point)), Found),
    sort(0, @>, Found, Largest),
    distinct(Point, member(Gain-Point, Largest)),
    Move-Size = Point-Gain.

threatened(Fact, Move) :-
    with_effort(life, threat(Fact, Move, _)).

at_stake(Colour, Fact, Size) :-
    liberties(Chain, Liberties),
    Liberties =< 3,
    size(Chain, Stones),
    Size is 2 * Stones,
    ( stone(Chain, Colour) -> Fact = captured(Chain) ; Fact = safe(Chain) ).
at_stake(Colour, Fact, Size) :-
    distinct(Chains, (chain(Chain, _), \+ pass_alive(Chain), companions([Chain], Chains))),
    room(Chains, Room),
    Room =< 20,
    aggregate_all(count, (member(Member, Chains), chain_stone(Member, _)), Stones),
    Size is 2 * Stones + Room,
    largest(Chains, Main),
    ( stone(Chain, Colour) -> Fact = dead(Main) ; Fact = alive(Main) ).
