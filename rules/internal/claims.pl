:- module(miai_claims,
          [ holds_as_read/1,            % :Reading
            outcome_of/3,               % :Reading, +Mover, -Outcome
            by_lemma/2,                 % :Reading, -Win
            planned/2,                  % :Subjects, :Reading
            announced/2                 % :Subjects, :Reading
          ]).

/** <module> From a reading, as exact/goals.pl has it, to a fight for the search

In claim(How, Winner, Side, Goal, terms(Moves, Lost, Rivals)), Side must reach Goal, and
Winner is said to prevail. How is `second` if the loser starts, and otherwise has the
winner's first move: forces(Move) or achieves(Move). Moves may be `any`, and Lost `never`.

Beside each concept, two hooks tell the search what is known about its goal:

  - lemma(+Side, +Goal, +Lost, +Rivals, -Fight): the kernel has a fight of its own for
    this goal, with cut-offs and a network.
  - first_move(?Part, ?Move, :Reading): that reading finds a move after which Part holds.
*/

:- use_module(prelude).
:- use_module(library(occurs)).
:- use_module(effects, [is_ours/1]).
:- use_module(formulas).
:- use_module(reading).

:- meta_predicate holds_as_read(0), outcome_of(0, +, -), by_lemma(0, -), planned(0, 0),
                  announced(0, 0).

:- multifile lemma/5, first_move/3.

holds_as_read(Reading) :-
    claim(Reading, Claim),
    claimed_fight(Claim, Fight),
    Claim = claim(How, Winner, _, Goal, Terms),
    (   How = forces(Move)
    ->  forcing_move(Fight, Winner, Goal, Terms, Move)
    ;   Fight = stated(_, _, _, _, _, _)
    ->  stated_win(Claim, Fight, Reading)
    ;   win(How, Fight, Winner, Win),
        call(Win)
    ).

%   outcome_of(:Reading, +Mover, -Outcome): who wins a lemma's fight, as reading/4 says it.

outcome_of(Reading, Mover, Outcome) :-
    claim(Reading, Claim),
    lemma_fight(Claim, Fight),
    reading(Fight, Mover, Outcome, _).

%   by_lemma(:Reading, -Win): Reading is just that goal of reading.pl.

by_lemma(Reading, Win) :-
    claim(Reading, Claim),
    lemma_fight(Claim, Fight),
    Claim = claim(How, Winner, _, _, _),
    win(How, Fight, Winner, Win).

win(second, Fight, Winner, wins_second(Fight, Winner)).
win(achieves(Move), Fight, Winner, winning_move(Fight, Winner, Move)).

%   planned(:Subjects, :Reading): as (Subjects, Reading). If the first argument of Subjects
%   is free there are many, so each one's reading is announced, for workers to share.

planned(Subjects, Reading) :-
    Subjects = _:Plain,
    arg(1, Plain, Subject),
    (   ground(Subject)
    ->  call(Subjects)
    ;   announced(Subjects, Reading)
    ),
    call(Reading).

announced(Subjects, Reading) :-
    (   reading_options(options(full, [], _))
    ->  findall(Subjects, Subjects, All),
        findall(Fight-Mover, (member(Subjects, All), planned_fight(Reading, Fight, Mover)), Fights),
        announce(Fights),
        member(Subjects, All)
    ;   call(Subjects)
    ).

planned_fight(Module:outcome_of(Reading, Mover, _), Fight, Mover) :-
    !,
    planned_fight(Module:Reading, Fight, _).
planned_fight(Reading, Fight, Mover) :-
    claim(Reading, Claim),
    claimed_fight(Claim, Fight),
    Claim = claim(How, Winner, _, _, _),
    ( How == second -> opponent(Winner, Mover) ; Mover = Winner ).

claim(Reading, Claim) :-
    claim(Reading, second, terms(any, never, []), Claim).

claim(Qualified, How, Terms, Claim) :-
    strip_module(Qualified, Module, Reading),
    (   nonvar(Reading),
        form(Reading, Module, How, Terms, Claim)
    *-> true
    ;   must_be(callable, Reading),
        ( How == second -> Kinds = 'forces/3, assured/2 or keeps/2' ; Kinds = 'assured/2 or keeps/2' ),
        domain_error(Kinds, Reading)
    ).

form(forces(Colour, Goal, Move), M, second, Terms, claim(forces(Move), Colour, Colour, M:Goal, Terms)) :-
    maybe_move(Move),
    some_colour(Colour).
form(assured(Colour, Goal), M, How, Terms, claim(How, Colour, Colour, M:Goal, Terms)) :-
    some_colour(Colour).
form(keeps(Colour, Kept), M, How, Terms, claim(How, Colour, Opponent, Home:Goal, Terms)) :-
    opponent(Colour, Opponent),
    strip_module(M:Kept, Home, Plain),
    ( subsumes_term(\+ _, Plain) -> Plain = (\+ Goal) ; Goal = (\+ Plain) ).
form(achieves(Reading, Move), M, second, Terms, Claim) :-
    maybe_move(Move),
    claim(M:Reading, achieves(Move), Terms, Claim).
form(within(Most, Reading), M, How, terms(Moves, Lost, Rivals), Claim) :-
    must_be(between(0, 1000), Most),
    ( Moves == any -> Fewest = Most ; Fewest is min(Moves, Most) ),
    claim(M:Reading, How, terms(Fewest, Lost, Rivals), Claim).
form(unless(Loss, Reading), M, How, terms(Moves, Lost, Rivals), Claim) :-
    ( Lost == never -> Either = M:Loss ; Either = (Lost ; M:Loss) ),
    claim(M:Reading, How, terms(Moves, Either, Rivals), Claim).
form(at_stake(Chains, Reading), M, How, terms(Moves, Lost, Rivals), Claim) :-
    must_be(list, Chains),
    must_be(ground, Chains),
    maybe_points(Chains),
    exclude(empty, Chains, Standing),
    append(Rivals, Standing, All),
    claim(M:Reading, How, terms(Moves, Lost, All), Claim).

claimed_fight(Claim, Fight) :-
    (   lemma_fight(Claim, Fight)
    ->  true
    ;   stated_fight(Claim, Fight)
    ).

lemma_fight(claim(_, _, Side, Goal, terms(any, Lost, Rivals)), Fight) :-
    in_our_words(Goal, Wanted),
    in_our_words(Lost, Loss),
    lemma(Side, Wanted, Loss, Rivals, Fight),
    !.

%   in_our_words(:Goal, -Plain): no rule of a user's has a say in it.

in_our_words(Goal, Plain) :-
    strip_module(Goal, Module, Plain),
    ground(Plain),
    (   is_ours(Module)
    ->  true
    ;   \+ ( sub_term(Part, Plain),
             compound(Part),
             \+ is_list(Part),
             predicate_property(Module:Part, implementation_module(Home)),
             Home \== system,
             \+ is_ours(Home)
           )
    ).

stated_fight(claim(How, Winner, Side, Goal, terms(Most, Lost, _)), Fight) :-
    Fight = stated(Side, Test, Moves, Owner, Points, Words),
    ( How-Winner = achieves(_)-Side, integer(Most) -> Moves is Most + 1 ; Moves = Most ),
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

stated_win(claim(second, Winner, Side, Goal, terms(_, Lost, _)), Fight, _) :-
    opponent(Winner, Loser),
    (   is_reached(Loser, Goal, Lost)
    ->  Winner == Side
    ;   wins_second(Fight, Winner)
    ).
stated_win(claim(achieves(Move), Winner, _, Goal, terms(_, Lost, _)), Fight, Reading) :-
    (   var(Move),
        ( holds_for(Winner, Goal) ; Lost \== never, holds_for(Winner, Lost) )
    ->  by_trial(Reading, Move)
    ;   winning_move(Fight, Winner, Move)
    ).

%   The search would end before the first move, which may yet change that.

by_trial(Reading, Move) :-
    (   any_move_will_do(Move)
    ->  once(( ( Move = pass ; empty(Move) ), holds_as_read(Reading) ))
    ;   empty(Move),
        holds_as_read(Reading)
    *-> true
    ;   Move = pass,
        holds_as_read(Reading)
    ).

forcing_move(Fight, Colour, Goal, terms(Moves, Lost, _), Move) :-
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

is_reached(Mover, Goal, never) :-
    !,
    holds_at_once(Mover, Goal).
is_reached(Mover, Goal, Lost) :-
    holds_at_once(Mover, (\+ Lost, Goal)).

no_move_needed(_, pass) :- !.
no_move_needed(Colour, Move) :-
    legal(Colour, Move).

%   one_part_will_do(+Colour, :Goal, -Move): an alternative of Goal is a reading that
%   holds now, or after one move.

one_part_will_do(Colour, Qualified, Move) :-
    strip_module(Qualified, Module, Goal),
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
