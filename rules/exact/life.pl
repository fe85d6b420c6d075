:- module(miai_life,
          [ pass_alive/1,               % ?Chain
            alive/1,                    % ?Chain
            dead/1,                     % ?Chain
            seki/1,                     % ?Chain
            unsettled/1,                % ?Chain
            status/2,                   % ?Chain, ?Status
            life_outcome/3,             % ?Chain, ?Mover, ?Outcome
            kills/2,                    % ?Chain, ?Move
            lives/2,                    % ?Chain, ?Move
            wins_race/3,                % ?Chain, ?Rival, ?Move
            survives_race/3,            % ?Chain, ?Rival, ?Move
            outcome/5                   % +Fight, +Side, +Mover, -Result, -Move
          ]).

/** <module> Life, death and seki

Each chain has exactly one status/2. The other predicates hold only outright,
unless they are inside with_ko/1. In place of a chain they take a list of chains,
of which it is enough that one lives.

The outer stones that face the open are taken as safe, and the assumptions list
them. That a group gets out into the open is only ever `estimated`.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/eyes)).
:- use_module(miai_rules(judged/surroundings)).

%!  pass_alive(?Chain) is nondet.
%
%   Chain can't be captured even if its owner never moves again (Benson, 1976).

pass_alive(Chain) :-
    chain(Chain, _),
    goban:benson(Chain).

%!  alive(?Chain) is nondet.
%
%   Chain makes two eyes or gets out, even if the opponent moves first.

alive(Chain) :-
    targets(Chain, Targets),
    life_in_question(Targets, Fight),
    (   Fight = life(_, Owner, _, _, _)
    ->  wins_second(Fight, Owner),
        for_two_eyes(Fight, Stricter),
        wins_second(Stricter, Owner)
    ;   true
    ).

%   life_in_question(+Targets, -Fight): Fight is `none` if they are plainly alive.
%   With a way out, reading could do no better than to estimate.

life_in_question(Targets, none) :-
    member(Target, Targets),
    pass_alive(Target),
    !.
life_in_question(Targets, Fight) :-
    setting(Targets, [], Life, _, _),
    (   Life = life(_, _, _, [_|_], _),
        as_hint(( member(Target, Targets), two_eyes(Target) ))
    ->  estimated,
        Fight = none
    ;   Fight = Life
    ).

%!  dead(?Chain) is nondet.
%
%   Chain can be killed, even if its owner moves first.

dead(Chain) :-
    fight_for_life(Chain, Fight, Owner, Attacker, Owner),
    wins_second(Fight, Attacker).

%!  seki(?Chain) is nondet.
%
%   If the opponent moves first, he can neither kill Chain nor must he let it make
%   two eyes.

seki(Chain) :-
    fight_for_life(Chain, Fight, Owner, Attacker, Attacker),
    wins_second(Fight, Owner),
    for_two_eyes(Fight, Stricter),
    wins_first(Stricter, Attacker).

%!  unsettled(?Chain) is nondet.
%
%   Chain dies if the opponent moves first, and lives or makes a seki if its owner
%   does.

unsettled(Chain) :-
    fight_for_life(Chain, Fight, Owner, Attacker, Attacker),
    wins_first(Fight, Attacker),
    wins_first(Fight, Owner).

%!  status(?Chain, ?Status) is nondet.
%
%   Status is `alive`, `dead`, `seki` or `unsettled`, or else it hangs on a ko. For a
%   black chain, ko(life, black) lives if Black wins a ko, and ko(seki, black) makes
%   a seki; otherwise they die. ko(seki, white) is only a seki if White wins a ko,
%   and otherwise lives. It is the opponent who moves first, unless he would kill
%   outright.
%
%       ?- status(a3, Status).

status(Chain, Status) :-
    maybe_status(Status),
    targets(Chain, Targets),
    life_in_question(Targets, Fight),
    (   Fight == none
    ->  Found = alive
    ;   Fight = life(_, Owner, _, _, _),
        opponent(Owner, Attacker),
        fight_outcome(Fight, Attacker, Attacked),
        (   Attacked == death
        ->  fight_outcome(Fight, Owner, Defended),
            once(status_if_defended(Defended, Owner, Found))
        ;   once(status_if_attacked(Attacked, Owner, Found))
        )
    ),
    Status = Found.

status_if_attacked(life, _, alive).
status_if_attacked(ko(death, _), Owner, ko(life, Owner)).
status_if_attacked(Outcome, _, Outcome).

status_if_defended(death, _, dead).
status_if_defended(ko(Result, Owner), Owner, ko(Result, Owner)).
status_if_defended(_, _, unsettled).

maybe_status(Status) :-
    (   \+ \+ memberchk(Status, [alive, dead, seki, unsettled, ko(life, _), ko(seki, _)])
    ->  true
    ;   domain_error('alive, dead, seki, unsettled, ko(life, Side) or ko(seki, Side)', Status)
    ).

%!  life_outcome(?Chain, ?Mover, ?Outcome) is nondet.
%
%   With Mover to play first, Chain comes to `life`, `seki` or `death`, or to
%   ko(Result, Side): that Result if Side wins a ko. A ko between life and death is
%   named for what Mover is after. From a black chain's best to its worst, they are
%   life, ko(seki, white), seki, ko(life, black) or ko(death, white), ko(seki, black)
%   and death.

life_outcome(Chain, Mover, Outcome) :-
    some_colour(Mover),
    fight_for_life(Chain, Fight, _, _, Mover),
    fight_outcome(Fight, Mover, Found),
    Outcome = Found.

fight_outcome(Fight, Mover, Outcome) :-
    Fight = life(_, Owner, _, _, _),
    opponent(Owner, Attacker),
    reading(Fight, Mover, Survival, _),
    (   Survival == outright(Attacker)
    ->  Outcome = death
    ;   for_two_eyes(Fight, Stricter),
        reading(Stricter, Mover, Eyes, _),
        once(combined(Survival, Eyes, Owner-Attacker, Mover, Outcome))
    ).

%   combined(+Survival, +Eyes, +Sides, +Mover, -Outcome): from who wins the fight to
%   stay on the board, and who wins that for two eyes.

combined(_,           outright(Owner), Owner-_,    _,     life).
combined(outright(_), ko(_),           _-Attacker, _,     ko(seki, Attacker)).
combined(outright(_), outright(_),     _,          _,     seki).
combined(ko(_),       ko(_),           Owner-_,    Owner, ko(life, Owner)).
combined(ko(_),       ko(_),           _-Attacker, _,     ko(death, Attacker)).
combined(ko(_),       outright(_),     Owner-_,    _,     ko(seki, Owner)).

%!  kills(?Chain, ?Move) is nondet.
%
%   Once the opponent has played Move, Chain is dead.
%
%       ?- best(kills(a3, Move)).

kills(Chain, Move) :-
    maybe_move(Move),
    fight_for_life(Chain, Fight, _, Attacker, Attacker),
    winning_move(Fight, Attacker, Move).

%!  lives(?Chain, ?Move) is nondet.
%
%   Once its owner has played Move, Chain is alive or in seki.

lives(Chain, Move) :-
    maybe_move(Move),
    fight_for_life(Chain, Fight, Owner, _, Owner),
    winning_move(Fight, Owner, Move).

%!  wins_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Chain's owner kills Rival by starting with Move, with Chain's own group at
%   stake and not taken as safe.

wins_race(Chain, Rival, Move) :-
    racing(Chain, Rival, Owner, Move),
    setting([Rival], [Chain], Fight, _, _),
    winning_move(Fight, Owner, Move).

%!  survives_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Once its owner has played Move, Chain wins its race with Rival or has a seki.

survives_race(Chain, Rival, Move) :-
    racing(Chain, Rival, Owner, Move),
    setting([Chain], [Rival], Fight, _, _),
    winning_move(Fight, Owner, Move).

racing(Chain, Rival, Owner, Move) :-
    maybe_move(Move),
    (   nonvar(Chain), nonvar(Rival)
    ->  maybe_point(Rival)
    ;   touches(Chain, Rival)
    ),
    stone(Chain, Owner),
    opponent(Owner, Opponent),
    stone(Rival, Opponent).

%!  outcome(+Fight, +Side, +Mover, -Result, -Move) is det.
%
%   With Mover to play in a fight from goal_fight/4, the best that Side gets is
%   `success`, `seki`, `ko` or `failure`. If it is Side's turn, Move gets it. For the
%   side that would kill, a seki is a failure.

outcome(Fight, Side, Mover, Result, Move) :-
    reading(Fight, Mover, Outcome, Best),
    (   Outcome = ko(_)
    ->  Result-Move = ko-Best
    ;   Outcome \== outright(Side)
    ->  Result-Move = failure-none
    ;   Fight \= life(_, Side, _, _, _)
    ->  Result-Move = success-Best
    ;   for_two_eyes(Fight, Stricter),
        reading(Stricter, Mover, outright(Side), Outright)
    ->  Result-Move = success-Outright
    ;   Result-Move = seki-Best
    ).

fight_for_life(Chain, Fight, Owner, Attacker, Mover) :-
    each_planned(Chain,
                 ( targets(Chain, Targets), setting(Targets, [], Fight, Owner, Attacker) ),
                 Fight, Mover).

%   The setting is a judgement, but a theorem lists what it takes from it.

setting(Targets, Rivals, Fight, Owner, Attacker) :-
    as_hint(life_goal(Targets, Rivals, Found)),
    Fight = Found,
    Fight = life(_, Owner, _, _, _),
    opponent(Owner, Attacker).

targets(Chains, Chains) :-
    is_list(Chains),
    !,
    must_be(ground, Chains),
    maybe_points(Chains),
    Chains = [First|_],
    stone(First, Colour),
    forall(member(Chain, Chains), stone(Chain, Colour)).
targets(Chain, [Chain]) :-
    chain(Chain, _).

%   The moves to try first, where these are parts of a goal for forces/3.

:- multifile miai_forcing:first_move/3.

miai_forcing:first_move(alive(Chain), Move, miai_life:lives(Chain, Move)).
miai_forcing:first_move(dead(Chain), Move, miai_life:kills(Chain, Move)).
