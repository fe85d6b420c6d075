:- module(miai_chains,
          [ chain/2,                    % ?Chain, ?Colour
            black_chain/1,              % ?Chain
            white_chain/1,              % ?Chain
            chain_stone/2,              % ?Chain, ?Stone
            same_chain/2,               % +Stone, +Other
            liberty/2,                  % ?Chain, ?Point
            liberties/2,                % ?Chain, ?Count
            atari/1,                    % ?Chain
            touches/2                   % ?Chain, ?Enemy
          ]).

/** <module> Chains and their liberties

Stones of one colour that are joined by lines live or die together.
*/

:- use_module(library(lists)).
:- use_module(miai_rules(internal/arguments)).
:- use_module(board).

%!  chain(?Chain, ?Colour) is nondet.
%
%   Chain is a chain of Colour.

chain(Chain, Colour) :-
    (   var(Chain)
    ->  maybe_colour(Colour),
        goban:first_stones(Chains),
        member(Chain, Chains)
    ;   true
    ),
    stone(Chain, Colour).

%!  black_chain(?Chain) is nondet.
%
%   Chain is a black chain.

black_chain(Chain) :-
    chain(Chain, black).

%!  white_chain(?Chain) is nondet.
%
%   Chain is a white chain.

white_chain(Chain) :-
    chain(Chain, white).

%!  chain_stone(?Chain, ?Stone) is nondet.
%
%   Stone is part of Chain.

chain_stone(Chain, Stone) :-
    nonvar(Stone),
    !,
    maybe_point(Chain),
    names_chain(Chain, Stone).
chain_stone(Chain, Stone) :-
    chain(Chain, _),
    goban:stones_of(Chain, Stones),
    member(Stone, Stones).

%!  same_chain(+Stone, +Other) is semidet.
%
%   The two stones are part of one chain.

same_chain(Stone, Other) :-
    chain_stone(Stone, Other).

%!  liberty(?Chain, ?Point) is nondet.
%
%   Point is empty, and next to Chain.

liberty(Chain, Point) :-
    var(Chain),
    nonvar(Point),
    !,
    empty(Point),
    goban:neighbours(Point, Neighbours),
    chains_among(Neighbours, Chains),
    member(Chain, Chains).
liberty(Chain, Point) :-
    maybe_point(Point),
    chain(Chain, _),
    goban:liberties_of(Chain, Liberties),
    point_in(Point, Liberties).

%!  liberties(?Chain, ?Count) is nondet.
%
%   Chain has Count liberties.

liberties(Chain, Count) :-
    chain(Chain, _),
    goban:liberty_count(Chain, Count).

%!  atari(?Chain) is nondet.
%
%   Chain has one liberty left.

atari(Chain) :-
    liberties(Chain, 1).

%!  touches(?Chain, ?Enemy) is nondet.
%
%   A stone of Chain is next to a stone of Enemy, a chain of the other colour.

touches(Chain, Enemy) :-
    maybe_point(Enemy),
    chain(Chain, _),
    goban:enemies_of(Chain, Enemies),
    member(Touched, Enemies),
    names_chain(Enemy, Touched).

chains_among(Points, Chains) :-
    findall(Chain, (member(Point, Points), goban:first_stone(Point, Chain)), All),
    sort(All, Chains).
