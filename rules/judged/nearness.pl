:- module(miai_nearness,
          [ near/2,                     % ?X, ?Y
            is_plainly_connected/2      % +X, +Y
          ]).

/** <module> Which chains are worth asking about together
*/

:- use_module(miai_rules(internal/prelude)).

%!  near(?X, ?Y) is nondet.
%
%   X and Y are different chains of one colour, and two moves would join them or
%   capture a chain that stands between them.

near(X, Y) :-
    maybe_point(Y),
    chain(X, _),
    goban:chains_near(X, 2, Friends),
    member(Friend, Friends),
    names_chain(Y, Friend).

%   A glance would find no more: joining leaves the chain too many liberties to chase.

is_plainly_connected(X, Y) :-
    liberties(X, Own),
    (   same_chain(X, Y)
    ->  Own >= 4
    ;   findall(Point, (liberty(X, Point), liberty(Y, Point)), [_, _|More]),
        length(More, Others),
        liberties(Y, Theirs),
        Own + Theirs - Others >= 7
    ).
