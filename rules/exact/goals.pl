:- module(miai_forcing,
          [ forces/3,                   % ?Colour, :Goal, ?Move
            assured/2,                  % ?Colour, :Goal
            keeps/2,                    % ?Colour, :Goal
            within/2,                   % +Moves, :Reading
            unless/2,                   % :Lost, :Reading
            taken/2,                    % +Point, ?Colour
            is_assured/2,               % +Colour, :Goal
            captures_within/3           % +Moves, +Chain, ?Move
          ]).

/** <module> Reading any goal that a rule can state

Goal is any goal that depends on the position alone. It is tested at the start, and
after each move of either side. Its points are points, not stones, and it binds none
of its variables. A result that takes a ko counts only inside with_ko/1.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(library(occurs)).
:- use_module(miai_rules(internal/effects), [is_ours/1]).
:- use_module(miai_rules(internal/formulas)).
:- use_module(miai_rules(internal/reading)).

:- meta_predicate forces(?, 0, ?), assured(?, 0), keeps(?, 0), within(+, 0),
                  unless(0, 0), is_assured(+, 0).

%!  forces(?Colour, :Goal, ?Move) is nondet.
%
%   Colour, starting with Move, reaches a position where Goal holds, whatever the
%   opponent does. Move is `pass` if no move is needed. Goal is any goal without side
%   effects. It is tested at the start and after each move, and binds nothing.
%
%       ?- forces(black, (\+ stone(c3, white) ; \+ stone(e3, white)), Move).

forces(Colour, Goal, Move) :-
    read_goal(any, never, forces(Colour, Goal, Move)).

%!  assured(?Colour, :Goal) is nondet.
%
%   Colour reaches a position where Goal holds, even if the opponent moves first.

assured(Colour, Goal) :-
    read_goal(any, never, assured(Colour, Goal)).

%!  keeps(?Colour, :Goal) is nondet.
%
%   Goal holds now, and the opponent, moving first, can't force a position where it
%   doesn't.
%
%       ?- keeps(white, \+ atari(c3)).

keeps(Colour, Goal) :-
    read_goal(any, never, keeps(Colour, Goal)).

%!  within(+Moves, :Reading) is nondet.
%
%   Reading, which is forces/3, assured/2 or keeps/2, holds with at most so many
%   Moves by the side that must get somewhere. A pass counts as one. This ends every
%   line, so it can prove a "no" that would otherwise be an estimate.
%
%       ?- within(3, forces(black, \+ stone(c3, white), Move)).

within(Moves, Reading) :-
    limited(within(Moves, Reading), any, never).

%!  unless(:Lost, :Reading) is nondet.
%
%   Reading holds, where the side that must get somewhere fails as soon as Lost
%   holds. That ends a line, as the loss of a stone ends a fight to connect it.
%
%       ?- unless(taken(c3, black), forces(black, taken(d3, white), Move)).

unless(Lost, Reading) :-
    limited(unless(Lost, Reading), any, never).

limited(Qualified, Moves, Lost) :-
    strip_module(Qualified, Module, Reading),
    must_be(callable, Reading),
    (   Reading = within(Most, Inner)
    ->  must_be(between(0, 1000), Most),
        ( Moves == any -> Fewest = Most ; Fewest is min(Moves, Most) ),
        limited(Module:Inner, Fewest, Lost)
    ;   Reading = unless(Loss, Inner)
    ->  ( Lost == never -> Either = Module:Loss ; Either = (Lost ; Module:Loss) ),
        limited(Module:Inner, Moves, Either)
    ;   Reading =.. [Name, Colour, Goal|Move],
        memberchk(Name-Move, [forces-[_], assured-[], keeps-[]])
    ->  Plain =.. [Name, Colour, Module:Goal|Move],
        read_goal(Moves, Lost, Plain)
    ;   domain_error('forces/3, assured/2 or keeps/2', Reading)
    ).

read_goal(Moves, Lost, forces(Colour, Goal, Move)) :-
    maybe_move(Move),
    some_colour(Colour),
    fight_over(Goal, Lost, Colour, Moves, Fight),
    ( Lost == never -> true ; \+ holds_for(Colour, Lost) ),
    (   any_move_will_do(Move),
        Moves \== 0,
        Lost == never,
        one_part_will_do(Colour, Goal, First)
    ->  Move = First
    ;   holds_at_once(Colour, Goal)
    ->  no_move_needed(Colour, Move)
    ;   Moves == 0
    ->  wins_first(Fight, Colour),
        no_move_needed(Colour, Move)
    ;   var(Move),
        \+ any_move_will_do(Move),
        winning_move(Fight, Colour, pass)
    ->  Move = pass
    ;   winning_move(Fight, Colour, Move)
    ).
read_goal(Moves, Lost, assured(Colour, Goal)) :-
    opponent(Colour, Opponent),
    fight_over(Goal, Lost, Colour, Moves, Fight),
    (   is_reached(Opponent, Goal, Lost)
    ->  true
    ;   wins_second(Fight, Colour)
    ).
read_goal(Moves, Lost, keeps(Colour, Module:Goal)) :-
    opponent(Colour, Opponent),
    fight_over(Module:(\+ Goal), Lost, Opponent, Moves, Fight),
    \+ is_reached(Opponent, Module:(\+ Goal), Lost),
    wins_second(Fight, Colour).

is_reached(Mover, Goal, never) :-
    !,
    holds_at_once(Mover, Goal).
is_reached(Mover, Goal, Lost) :-
    holds_at_once(Mover, (\+ Lost, Goal)).

no_move_needed(_, pass) :- !.
no_move_needed(Colour, Move) :-
    legal(Colour, Move).

%   one_part_will_do(+Colour, :Goal, -Move): an alternative of Goal is a reading that
%   holds now, or after one move. first_move(?Result, ?Move, :Reading) says, beside each
%   concept, which reading finds that move.

:- multifile first_move/3.

one_part_will_do(Colour, Module:Goal, Move) :-
    reading_options(options(_, [], _)),
    \+ has_cut(Goal),
    alternative(Goal, Part),
    first_move(Part, First, Reading),
    Holds = with_option(defaults, Module:Part),
    (   holds_at_once(Colour, Module:Part)
    ->  Move = pass
    ;   any_will_do(First),
        as_hint(( Reading, after([Colour-First], Holds) )),
        after([Colour-First], Holds),
        Move = First
    ).

alternative(Goal, Part) :-
    (   subsumes_term((_ ; _), Goal)
    ->  Goal = (One ; Other),
        \+ subsumes_term((_ -> _), One),
        \+ subsumes_term((_ *-> _), One),
        ( alternative(One, Part) ; alternative(Other, Part) )
    ;   ground(Goal),
        Part = Goal
    ).

%   holds_at_once(+Mover, :Goal): here what Goal reads gets a full budget. If it
%   doesn't hold, the search will show that.

holds_at_once(Mover, Goal) :-
    as_hint(holds_for(Mover, Goal)),
    holds_for(Mover, Goal).

holds_for(Mover, Goal) :-
    opponent(Mover, Other),
    (   as_hint(to_play(Mover))
    ->  Moves = []
    ;   Moves = [Other-pass]
    ),
    \+ \+ after(Moves, with_option(defaults, Goal)).

%   fight_over(:Goal, :Lost, +Side, +Moves, -Fight): for Side to make Goal hold. The
%   kernel has a fight of its own for a plain capture, and for a plain connection.

fight_over(Goal, never, Side, any, fight(Point, Point, Owner)) :-
    has_form(Goal, taken(Point, Owner)),
    opponent(Owner, Side),
    stone(Point, Owner),
    !.
fight_over(Goal, Lost, Side, any, fight(X, Y, Side)) :-
    has_form(Goal, (same_chain(X, Y), safe(X))),
    has_form(Lost, (taken(X, Side) ; taken(Y, Side))),
    stone(X, Side),
    stone(Y, Side),
    \+ same_chain(X, Y),
    !.
fight_over(Goal, Lost, Side, Moves, stated(Side, Test, Moves, Owner, Points, Words)) :-
    formula(Goal, Reached),
    strip_module(Goal, _, Wanted),
    (   Lost == never
    ->  Test-Plain = Reached-Wanted
    ;   formula(Lost, Failed),
        strip_module(Lost, _, Loss),
        Test-Plain = unless(Failed, Reached)-unless(Loss, Wanted)
    ),
    named_points(Plain-Test, Points),
    Find = (member(Point, Points), stone(Point, Owner)),
    (   (   reading_options(options(_, [], _))
        ->  as_hint(Find)               % it matters only to the library
        ;   Find
        )
    ->  true
    ;   Owner = Side
    ),
    copy_term_nat(Plain, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(atom(Words), "~W", [Copy, [numbervars(true), priority(999), spacing(next_argument), max_depth(12)]]).

%   has_form(:Goal, ?Form): Goal has that form, and no user's rule has a say in it.

has_form(Goal, Form) :-
    strip_module(Goal, Module, Plain),
    ground(Plain),
    ( Plain = (\+ \+ Form) -> true ; Plain = Form ),
    \+ ( sub_term(Part, Form),
         compound(Part),
         predicate_property(Module:Part, implementation_module(Home)),
         Home \== system,
         \+ is_ours(Home)
       ).

%!  taken(+Point, ?Colour) is nondet.
%
%   Colour has no stone on Point, and it is not his turn to take straight back there,
%   as in a snapback or a ko. To capture a chain is to force this.

taken(Point, Colour) :-
    is_taken(Point, Colour).

is_taken(Point, Colour) :-
    opponent(Colour, Opponent),
    \+ stone(Point, Colour),
    \+ ( empty(Point),
         to_play(Colour),
         forall(adjacent(Point, Next), stone(Next, Opponent)),
         adjacent(Point, Captor),
         atari(Captor)
       ).

miai_formulas:unfolds(miai_forcing:taken(_, _)).
miai_formulas:unfolds(miai_forcing:is_taken(_, _)).

%   These call none of the names above, which a user's rules may have for their own.

is_assured(Colour, Goal) :-
    read_goal(any, never, assured(Colour, Goal)).

captures_within(Moves, Chain, Move) :-
    stone(Chain, Owner),
    opponent(Owner, Attacker),
    read_goal(Moves, never, forces(Attacker, miai_forcing:is_taken(Chain, Owner), Move)).
