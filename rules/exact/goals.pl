:- module(miai_forcing,
          [ forces/3,                   % ?Colour, :Goal, ?Move
            assured/2,                  % ?Colour, :Goal
            keeps/2,                    % ?Colour, :Goal
            achieves/2,                 % :Reading, ?Move
            within/2,                   % +Moves, :Reading
            unless/2,                   % :Lost, :Reading
            at_stake/2,                 % +Chains, :Reading
            together/2,                 % :Subjects, :Reading
            taken/2                     % +Point, ?Colour
          ]).

/** <module> Reading any goal that a rule can state

Goal is any goal that depends on the position alone. It is tested at the start, and
after each move of either side. Its points are points, not stones, and it binds none
of its variables. A result that takes a ko counts only inside with_ko/1.

These are the language that our own concepts are written in. So a rule of yours that
has one of their names is yours alone, and overrides nothing.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/claims)).

:- meta_predicate forces(?, 0, ?), assured(?, 0), keeps(?, 0), achieves(0, ?), within(+, 0),
                  unless(0, 0), at_stake(+, 0), together(0, 0).

%!  forces(?Colour, :Goal, ?Move) is nondet.
%
%   Colour, starting with Move, reaches a position where Goal holds, whatever the
%   opponent does. Move is `pass` if no move is needed. Goal is any goal without side
%   effects. It is tested at the start and after each move, and binds nothing.
%
%       ?- forces(black, (\+ stone(c3, white) ; \+ stone(e3, white)), Move).

forces(Colour, Goal, Move) :-
    holds_as_read(forces(Colour, Goal, Move)).

%!  assured(?Colour, :Goal) is nondet.
%
%   Colour reaches a position where Goal holds, even if the opponent moves first.

assured(Colour, Goal) :-
    holds_as_read(assured(Colour, Goal)).

%!  keeps(?Colour, :Goal) is nondet.
%
%   Goal holds now, and the opponent, moving first, can't force a position where it
%   doesn't.
%
%       ?- keeps(white, \+ atari(c3)).

keeps(Colour, Goal) :-
    holds_as_read(keeps(Colour, Goal)).

%!  achieves(:Reading, ?Move) is nondet.
%
%   Once the side that it is about has played Move, Reading holds. That is an assured/2
%   or a keeps/2. Move is `pass` only if nothing else will do, as in a seki.
%
%       ?- achieves(keeps(white, \+ atari(c3)), Move).

achieves(Reading, Move) :-
    holds_as_read(achieves(Reading, Move)).

%!  within(+Moves, :Reading) is nondet.
%
%   Reading, which is forces/3 or one of its like, holds with at most so many
%   Moves by the side that must get somewhere. A pass counts as one. This ends every
%   line, so it can prove a "no" that would otherwise be an estimate.
%
%       ?- within(3, forces(black, \+ stone(c3, white), Move)).

within(Moves, Reading) :-
    holds_as_read(within(Moves, Reading)).

%!  unless(:Lost, :Reading) is nondet.
%
%   Reading holds, where the side that must get somewhere fails as soon as Lost
%   holds. That ends a line, as the loss of a stone ends a fight to connect it.
%
%       ?- unless(taken(c3, black), forces(black, taken(d3, white), Move)).

unless(Lost, Reading) :-
    holds_as_read(unless(Lost, Reading)).

%!  at_stake(+Chains, :Reading) is nondet.
%
%   Reading holds, where Chains and their groups are never taken as safe. That matters
%   to all_taken/2 and any_pass_alive/1, and makes a fight for life a race.

at_stake(Chains, Reading) :-
    holds_as_read(at_stake(Chains, Reading)).

%!  together(:Subjects, :Reading) is nondet.
%
%   As (Subjects, Reading), but the readings get equal shares of the budget, and workers
%   do them at the same time. Reading is forces/3 or one of its like.
%
%       ?- together(chain(X, white), keeps(white, \+ atari(X))).

together(Subjects, Reading) :-
    announced(Subjects, Reading),
    holds_as_read(Reading).

%!  taken(+Point, ?Colour) is nondet.
%
%   Colour has no stone on Point, and it is not his turn to take straight back there,
%   as in a snapback or a ko. To capture a chain is to force this.

taken(Point, Colour) :-
    opponent(Colour, Opponent),
    \+ stone(Point, Colour),
    \+ ( empty(Point),
         to_play(Colour),
         forall(adjacent(Point, Next), stone(Next, Opponent)),
         adjacent(Point, Captor),
         atari(Captor)
       ).

:- multifile miai_formulas:unfolds/1.

miai_formulas:unfolds(miai_forcing:taken(_, _)).
