:- module(miai_threats,
          [ threat/3,                   % ?Fact, ?Move, ?Answer
            double_threat/3             % ?Fact, ?Other, ?Move
          ]).

/** <module> The moves that threaten a result

A fact is any goal that holds with its loser to move, such as connected(X, Y),
alive(Chain) or keeps(Colour, Goal). A move outside its lens changes nothing, so its
threats are all inside. Where a fact is left free, it ranges over the connections
between chains that are near each other, and the chains that have three liberties
or fewer.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(capture).
:- use_module(connection).
:- use_module(proofs, [weighed/2]).

:- meta_predicate threat(:, ?, ?), double_threat(:, :, ?).

%!  threat(?Fact, ?Move, ?Answer) is nondet.
%
%   Fact holds, but would be undone if Move went unanswered. Answer keeps it.
%   Each threat comes once, with the best answer, unless Answer is given. If Fact
%   doesn't say whose it is, as a goal of your own doesn't, either side may threaten it.
%
%   Fact may also be capturable(Chain, _), where the winner is to move. Then Move
%   is the owner's way to prevent it, such as a ladder breaker, and Answer is
%   `none`.
%
%       ?- threat(connected(d4, e5), Move, Answer).

threat(_:Fact, Move, Answer) :-
    nonvar(Fact),
    Fact = capturable(Chain, First),
    !,
    Answer = none,
    maybe_point(Move),
    chain(Chain, _),
    once(capturable(Chain, First)),
    escapes(Chain, Move).
threat(Fact, Move, Answer) :-
    maybe_point(Move),
    maybe_move(Answer),
    holds(Fact, Held, Winner, Loser),
    threatens(Held, Loser, Move),
    after([Loser-Move], once(restores(Held, Winner, Answer))).

threatens(Held, Loser, Move) :-
    opponent(Loser, Winner),
    rests_on(Held, Loser, Points),
    member(Move, Points),
    after([Loser-Move], \+ stands(Held, Winner)).

%   What is held is a fight that the search knows, or else goal(Goal).

rests_on(goal(Goal), _, Points) :-
    !,
    weighed(Goal, [_, Lens, _]),
    include(empty, Lens, Points).
rests_on(Fight, Mover, Points) :-
    lens(Fight, Mover, Points).

stands(goal(Goal), Winner) :-
    !,
    after([Winner-pass], Goal).
stands(Fight, Winner) :-
    wins_second(Fight, Winner).

restores(goal(Goal), Winner, Move) :-
    !,
    rests_on(goal(\+ stands(goal(Goal), Winner)), _, Points),
    member(Move, Points),
    after([Winner-Move], Goal).
restores(Fight, Winner, Move) :-
    winning_move(Fight, Winner, Move).

%!  double_threat(?Fact, ?Other, ?Move) is nondet.
%
%   Move threatens two facts of one side, and no one answer keeps both.

double_threat(Fact, Other, Move) :-
    maybe_point(Move),
    Fact-Other = (_:One)-(_:Two),
    (   ( var(One), var(Two) )
    ->  Order = (<)
    ;   true
    ),
    findall(Other-Second-Side, holds(Other, Second, Side, _), Others),
    holds(Fact, First, Winner, Loser),
    threatens(First, Loser, Move),
    member(Other-Second-Winner, Others),
    First \== Second,
    compare(Order, One, Two),
    threatens(Second, Loser, Move),
    \+ after([Loser-Move], (restores(First, Winner, Answer), restores(Second, Winner, Answer))).

%   holds(:Fact, -Held, -Winner, -Loser)

holds(Module:Fact, Held, Winner, Loser) :-
    (   var(Fact)
    ->  worth_watching(Fact)
    ;   must_be(callable, Fact)
    ),
    (   stake(Fact, X, Y, Side)
    ->  call(Fact),
        fight_for(X, Y, Held, _),
        side(Side, X, Winner)
    ;   distinct(Fact, Module:Fact),
        Held = goal(Module:Fact),
        ( whose(Fact, Colour) -> Winner = Colour ; colour(Winner) )
    ),
    opponent(Winner, Loser).

whose(Fact, Colour) :-
    memberchk(Fact-Side, [alive(X)-owner, seki(X)-owner, pass_alive(X)-owner, dead(X)-opponent]),
    ( X = [Stone|_] -> true ; Stone = X ),
    side(Side, Stone, Colour).
whose(Fact, Colour) :-
    memberchk(Fact, [assured(Colour, _), keeps(Colour, _)]).
whose(Fact, Colour) :-
    memberchk(Fact, [within(_, Reading), unless(_, Reading), at_stake(_, Reading), with_ko(Reading)]),
    whose(Reading, Colour).

side(owner, Stone, Colour) :-
    stone(Stone, Colour).
side(opponent, Stone, Colour) :-
    stone(Stone, Owner),
    opponent(Owner, Colour).

stake(connected(X, Y), X, Y, owner).
stake(safe(Chain), Chain, Chain, owner).
stake(captured(Chain), Chain, Chain, opponent).

worth_watching(connected(X, Y)) :-
    near(X, Y),
    X @< Y.
worth_watching(Fact) :-
    liberties(Chain, Count),
    Count =< 3,
    member(Fact, [safe(Chain), captured(Chain)]).
