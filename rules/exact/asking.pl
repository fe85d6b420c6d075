:- module(miai_asking,
          [ best/1,                     % :Goal
            with_ko/1,                  % :Goal
            at_a_glance/1,              % :Goal
            avoiding/2                  % +Points, :Goal
          ]).

/** <module> Ways to ask a goal
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).

:- reexport(miai_rules(internal/evidence), [estimated/0]).

:- meta_predicate best(0), with_ko(0), at_a_glance(0), avoiding(+, 0).

%!  best(:Goal) is nondet.
%
%   As Goal, whose last argument is a move, but with only the best move each time.
%   That is `pass` if no move is needed.
%
%       ?- best(capturable(Chain, Move)).

best(Module:Goal) :-
    last_argument(Goal, Move),
    any_will_do(Move),
    call(Module:Goal).

last_argument(Goal, Move) :-
    memberchk(Goal, [within(_, Reading), unless(_, Reading), at_stake(_, Reading)]),
    compound(Reading),
    !,
    last_argument(Reading, Move).
last_argument(Goal, Move) :-
    functor(Goal, _, Arity),
    arg(Arity, Goal, Move).

%!  with_ko(:Goal) is nondet.
%
%   Goal holds if the side that it needs to win also wins every ko. Without this, a
%   result that takes a ko is no result: neither capturable/2 nor safe/1 holds of a
%   stone that can be taken only in a ko.
%
%       ?- with_ko(kills(a3, Move)).

with_ko(Goal) :-
    with_option(ko(by_ko), Goal).

%!  at_a_glance(:Goal) is nondet.
%
%   Goal holds when each of its readings is kept to ladders, nets and a hundred
%   or so nodes. This is how the rules about the whole board read.

at_a_glance(Goal) :-
    with_effort(glance, Goal).

%!  avoiding(+Points, :Goal) is nondet.
%
%   Goal holds when, in its readings, the owner of the stones in question never
%   plays on Points.
%
%       ?- avoiding([a1], connected(a2, b1)).

avoiding(Points, Goal) :-
    must_be(ground, Points),
    maybe_points(Points),
    with_option(avoiding(Points), Goal).
