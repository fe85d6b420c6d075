:- module(miai_threats,
          [ threat/3,                   % ?Fact, ?Move, ?Answer
            double_threat/3             % ?Fact, ?Other, ?Move
          ]).

/** <module> The moves that threaten a result

A fact is something that holds with its loser to move: connected(X, Y),
safe(Chain) or captured(Chain). A move outside its lens changes nothing, so its
threats are all inside. Where a fact is left free, it ranges over the
connections between chains that are near each other, and the chains that have
three liberties or fewer.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(internal/reading)).
:- use_module(miai_rules(judged/nearness)).
:- use_module(capture).
:- use_module(connection).

%!  threat(?Fact, ?Move, ?Answer) is nondet.
%
%   Fact holds, but would be undone if Move went unanswered. Answer keeps it.
%   Each threat comes once, with the best answer, unless Answer is given.
%
%   Fact may also be capturable(Chain, _), where the winner is to move. Then Move
%   is the owner's way to prevent it, such as a ladder breaker, and Answer is
%   `none`.
%
%       ?- threat(connected(d4, e5), Move, Answer).

threat(Fact, Move, Answer) :-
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
    holds(Fact, Fight, Winner, Loser),
    threatens(Fight, Loser, Move),
    after([Loser-Move], once(winning_move(Fight, Winner, Answer))).

threatens(Fight, Loser, Move) :-
    opponent(Loser, Winner),
    lens(Fight, Loser, Lens),
    member(Move, Lens),
    after([Loser-Move], \+ wins_second(Fight, Winner)).

%!  double_threat(?Fact, ?Other, ?Move) is nondet.
%
%   Move threatens two facts of one side, and no one answer keeps both.

double_threat(Fact, Other, Move) :-
    maybe_point(Move),
    (   ( var(Fact), var(Other) )
    ->  Order = (<)
    ;   true
    ),
    findall(Other-Second-Side, holds(Other, Second, Side, _), Others),
    holds(Fact, First, Winner, Loser),
    threatens(First, Loser, Move),
    member(Other-Second-Winner, Others),
    First \== Second,
    compare(Order, Fact, Other),
    threatens(Second, Loser, Move),
    \+ after([Loser-Move],
             ( winning_move(First, Winner, Answer),
               winning_move(Second, Winner, Answer)
             )).

%   holds(?Fact, -Fight, -Winner, -Loser)

holds(Fact, Fight, Winner, Loser) :-
    (   var(Fact)
    ->  worth_watching(Fact)
    ;   true
    ),
    (   stake(Fact, X, Y, Side)
    ->  call(Fact)
    ;   domain_error('connected/2, safe/1, captured/1 or capturable/2', Fact)
    ),
    fight_for(X, Y, Fight, Owner),
    opponent(Owner, Opponent),
    (   Side == owner
    ->  Winner-Loser = Owner-Opponent
    ;   Winner-Loser = Opponent-Owner
    ).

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
