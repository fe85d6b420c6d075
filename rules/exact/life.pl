:- module(miai_life,
          [ pass_alive/1,               % ?Chain
            any_pass_alive/1,           % +Chains
            all_taken/2,                % +Chains, ?Colour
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
:- use_module(miai_rules(internal/claims)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/eyes)).
:- use_module(miai_rules(judged/surroundings)).
:- use_module(asking).
:- use_module(goals).

%!  pass_alive(?Chain) is nondet.
%
%   Chain can't be captured even if its owner never moves again (Benson, 1976).

pass_alive(Chain) :-
    chain(Chain, _),
    goban:benson(Chain).

%!  any_pass_alive(+Chains) is semidet.
%
%   One of Chains is pass-alive. To live is to force this before all_taken/2. In that
%   reading, a chain that is taken as safe counts as pass-alive.

any_pass_alive(Chains) :-
    member(Chain, Chains),
    pass_alive(Chain),
    !.

%!  all_taken(+Chains, ?Colour) is nondet.
%
%   Colour has no stone on any of these points. To kill is to force this. As the whole
%   goal of a reading, it takes the outer stones as safe.
%
%       ?- forces(white, all_taken([a2], black), Move).

all_taken(Chains, Colour) :-
    colour(Colour),
    \+ ( member(Chain, Chains), stone(Chain, Colour) ).

%!  alive(?Chain) is nondet.
%
%   Chain makes two eyes or gets out, even if the opponent moves first.

alive(Chain) :-
    targets(Chain, Targets, Owner, _),
    (   is_plainly_alive(Targets)
    ->  true
    ;   keeps(Owner, \+ all_taken(Targets, Owner)),
        unless(all_taken(Targets, Owner), assured(Owner, any_pass_alive(Targets)))
    ).

%   With a way out, reading could do no better than to estimate.

is_plainly_alive(Targets) :-
    any_pass_alive(Targets),
    !.
is_plainly_alive(Targets) :-
    setting(Targets, [], life(_, _, _, [_|_], _)),
    as_hint(( member(Target, Targets), two_eyes(Target) )),
    estimated.

%!  dead(?Chain) is nondet.
%
%   Chain can be killed, even if its owner moves first.

dead(Chain) :-
    planned(targets(Chain, Targets, Owner, Attacker), assured(Attacker, all_taken(Targets, Owner))).

%!  seki(?Chain) is nondet.
%
%   If the opponent moves first, he can neither kill Chain nor must he let it make
%   two eyes.

seki(Chain) :-
    planned(targets(Chain, Targets, Owner, Attacker), keeps(Owner, \+ all_taken(Targets, Owner))),
    best(achieves(unless(all_taken(Targets, Owner), keeps(Attacker, \+ any_pass_alive(Targets))), _)).

%!  unsettled(?Chain) is nondet.
%
%   Chain dies if the opponent moves first, and lives or makes a seki if its owner
%   does.

unsettled(Chain) :-
    best(kills(Chain, _)),
    best(lives(Chain, _)).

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
    targets(Chain, Targets, Owner, Attacker),
    (   is_plainly_alive(Targets)
    ->  Found = alive
    ;   life_outcome(Targets, Attacker, Attacked),
        (   Attacked == death
        ->  life_outcome(Targets, Owner, Defended),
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
    Lost = all_taken(Targets, Owner),
    planned(targets(Chain, Targets, Owner, Attacker), outcome_of(assured(Attacker, Lost), Mover, Survival)),
    (   Survival == outright(Attacker)
    ->  Found = death
    ;   outcome_of(unless(Lost, assured(Owner, any_pass_alive(Targets))), Mover, Eyes),
        once(combined(Survival, Eyes, Owner-Attacker, Mover, Found))
    ),
    Outcome = Found.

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
    planned(targets(Chain, Targets, Owner, Attacker),
            achieves(assured(Attacker, all_taken(Targets, Owner)), Move)).

%!  lives(?Chain, ?Move) is nondet.
%
%   Once its owner has played Move, Chain is alive or in seki.

lives(Chain, Move) :-
    maybe_move(Move),
    planned(targets(Chain, Targets, Owner, _),
            achieves(keeps(Owner, \+ all_taken(Targets, Owner)), Move)).

%!  wins_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Chain's owner kills Rival by starting with Move, with Chain's own group at
%   stake and not taken as safe.

wins_race(Chain, Rival, Move) :-
    maybe_move(Move),
    rivals(Chain, Rival, Owner, Opponent),
    achieves(at_stake([Chain], assured(Owner, all_taken([Rival], Opponent))), Move).

%!  survives_race(?Chain, ?Rival, ?Move) is nondet.
%
%   Once its owner has played Move, Chain wins its race with Rival or has a seki.

survives_race(Chain, Rival, Move) :-
    maybe_move(Move),
    rivals(Chain, Rival, Owner, _),
    achieves(at_stake([Rival], keeps(Owner, \+ all_taken([Chain], Owner))), Move).

rivals(Chain, Rival, Owner, Opponent) :-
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

targets(Chain, Targets, Owner, Attacker) :-
    (   is_list(Chain)
    ->  must_be(ground, Chain),
        maybe_points(Chain),
        Targets = Chain,
        are_stones(Targets, Owner)
    ;   chain(Chain, Owner),
        Targets = [Chain]
    ),
    opponent(Owner, Attacker).

are_stones([First|Others], Colour) :-
    stone(First, Colour),
    forall(member(Other, Others), stone(Other, Colour)).

%   The setting is a judgement, but a theorem lists what it takes from it.

setting(Targets, Rivals, Fight) :-
    as_hint(remembered(life_goal(Targets, Rivals, Found))),
    Fight = Found.

%   What the search knows about these: see internal/claims.pl.

miai_claims:lemma(Attacker, all_taken(Targets, Owner), never, Rivals, Fight) :-
    opponent(Owner, Attacker),
    are_stones(Targets, Owner),
    setting(Targets, Rivals, Fight).
miai_claims:lemma(Owner, any_pass_alive(Targets), all_taken(Targets, Owner), Rivals, Fight) :-
    are_stones(Targets, Owner),
    setting(Targets, Rivals, Survival),
    for_two_eyes(Survival, Fight).

miai_claims:first_move(alive(Chain), Move, miai_life:lives(Chain, Move)).
miai_claims:first_move(dead(Chain), Move, miai_life:kills(Chain, Move)).

miai_formulas:unfolds(miai_life:all_taken(_, _)).
