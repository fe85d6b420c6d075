:- module(miai_explanations,
          [ account/6,                  % +Fight, +Mover, +Result, +Line, +Miai, -Sentences
            account_of_win/2            % +Win, -Sentences
          ]).

/** <module> A reading in a player's words

The proof says that a side wins, and gives a line of play. These rules look along that
line for the ideas that a teacher would name. They choose words, and prove nothing.
*/

:- use_module(miai_rules(internal/prelude)).
:- use_module(miai_rules(exact/asking)).
:- use_module(miai_rules(exact/capture)).
:- use_module(miai_rules(exact/connection)).
:- use_module(miai_rules(exact/life)).
:- use_module(miai_rules(exact/proofs)).
:- use_module(miai_rules(exact/shapes)).
:- use_module(miai_rules(exact/tesuji)).
:- use_module(miai_rules(internal/reading)).
:- use_module(eyes).
:- use_module(wording).

%   account(+Fight, +Mover, +Result, +Line, +Miai, -Sentences): for the owner, Result is
%   `success`, `seki`, `ko` or `failure`. Line lists Colour-Move, and Miai is [] or two
%   points that the winner has after his first move.

account(Fight, Mover, Result, Line, Miai, Sentences) :-
    subject(Fight, Kind, Stone, Owner),
    opponent(Owner, Attacker),
    (   Result == failure -> Winner = Attacker
    ;   Result == ko -> Winner = Mover
    ;   Winner = Owner
    ),
    Case = case(Kind, Stone, Owner, Result, Winner, Line, Fight),
    findall(Idea, distinct(Idea, at_a_glance(idea(Case, Idea))), Ideas),
    findall(miai(Winner, A, B), Miai = [A, B], Pairs),
    once(ending(Case, Ending)),
    append([[verdict(Kind, Stone, Owner, Result, Mover, Line)], Ideas, Pairs, [play(Line), Ending]], Parts),
    convlist(sentence, Parts, Sentences).

%   account_of_win(+Win, -Sentences): the same, for a goal of reading.pl that holds.

account_of_win(Win, Sentences) :-
    Win =.. [How, Fight, Side|_],
    subject(Fight, _, _, Owner),
    main_line(Win, Whole),
    !,
    ( How == wins_second -> opponent(Side, Mover) ; Mover = Side ),
    findnsols(7, Move, (append(Start, [Move|_], Whole), \+ memberchk(_-pass, [Move|Start])), Line),
    as_hint(( result(Fight, Mover, Side, Owner, Result),
              account(Fight, Mover, Result, Line, [], Sentences)
            )),
    !.
account_of_win(_, []).

result(Fight, Mover, _, _, ko) :-
    reading(Fight, Mover, ko(_), _).
result(Fight, Mover, _, Owner, seki) :-
    Fight = life(Targets, Owner, Safe, Exits, _),
    reading(life(Targets, Owner, Safe, Exits, survive), Mover, outright(Owner), _),
    \+ reading(life(Targets, Owner, Safe, Exits, live), Mover, outright(Owner), _).
result(_, _, Owner, Owner, success).
result(_, _, _, _, failure).

subject(life([Stone|_], Owner, _, _, _), life, Stone, Owner).
subject(fight(Stone, Stone, Owner), capture, Stone, Owner) :- !.
subject(fight(Stone, Other, Owner), link(Other), Stone, Owner).

%   idea(+Case, -Idea), in the order that they are told.

idea(case(life, Stone, _, _, _, _, _), shape(Name)) :-
    once(shape_name(Stone, Name)).
idea(case(life, _, _, Result, Winner, [Winner-Move|_], Fight), vital_point(Move)) :-
    Result \== ko,
    opponent(Winner, Loser),
    with_effort(life, winning_move(Fight, Loser, Move)).
idea(case(capture, Stone, _, failure, Winner, [Winner-Move|_], _), Idea) :-
    once(capturing_idea(Stone, Move, Idea)).
idea(case(_, _, _, _, Winner, Line, _), throw_in(Winner, Move)) :-
    once(( append(Before, [Winner-Move|_], Line),
           after(Before, is_throw_in(Winner, Move))
         )).
idea(case(_, Stone, _, Result, Winner, Line, _), short_of_liberties(Loser, Point)) :-
    Result \== seki,
    opponent(Winner, Loser),
    once(( append(Before, _, Line),
           last(Before, Winner-Last),
           after(Before, is_short_of_liberties(Loser, Last, Stone, Point))
         )).

capturing_idea(Stone, Move, capture(Move)) :-
    atari(Stone),
    liberty(Stone, Move).
capturing_idea(Stone, Move, double_atari(Move)) :-
    double_atari(Stone, _, Move).
capturing_idea(Stone, Move, snapback(Move)) :-
    snapback(Stone, Move).
capturing_idea(Stone, Move, connect_and_die(Move)) :-
    connect_and_die(Stone, Move).
capturing_idea(Stone, Move, Idea) :-
    ladder(Stone, [_-Move|Chase]),
    ( Chase = [_, _, _|_] -> Idea = ladder(Move) ; Idea = atari(Move) ).
capturing_idea(Stone, Move, net(Move)) :-
    net(Stone, Move).

is_throw_in(Colour, Move) :-
    \+ ( adjacent(Move, Next), stone(Next, Colour) ),
    once(( adjacent(Move, Next), stone(Next, _) )),
    after([Colour-Move], (atari(Move), \+ ko(_))),
    \+ ( liberty(Chain, Move), atari(Chain) ).

%   He needs to play at Point, to connect or to give atari, but that would be self-atari.

is_short_of_liberties(Colour, Last, Stone, Point) :-
    member(Near, [Last, Stone]),
    ( liberty(Near, Point) ; touches(Near, Touched), liberty(Touched, Point) ),
    liberty(Own, Point),
    stone(Own, Colour),
    liberty(Other, Point),
    Other \== Own,
    (   stone(Other, Colour)
    ->  atari(Own)
    ;   liberties(Other, 2),
        liberties(Own, 2),
        \+ size(Other, 1)
    ),
    after([Colour-Point], (atari(Point), size(Point, Size))),
    Size >= 3.

ending(case(_, _, _, ko, _, Line, _), ko(Point)) :-
    after(Line, ko(Point)).
ending(case(_, _, _, seki, _, _, _), seki).
ending(case(_, Stone, Owner, failure, _, Line, _), taken) :-
    after(Line, \+ stone(Stone, Owner)).
ending(case(life, Stone, Owner, failure, _, Line, _), Ending) :-
    after(Line, at_a_glance(lack_of_eyes(Stone, Owner, Ending))).
ending(case(life, Stone, Owner, success, _, Line, life(_, _, Safe, Exits, _)), Ending) :-
    after(Line, at_a_glance(way_to_live(Stone, Owner, Safe, Exits, Ending))).
ending(case(capture, Stone, Owner, success, _, Line, _), liberties(Count)) :-
    after(Line, (stone(Stone, Owner), liberties(Stone, Count))).
ending(_, none).

lack_of_eyes(Stone, Owner, false_eye(Point)) :-
    false_eye(Owner, [Point|_]),
    liberty(Stone, Point).
lack_of_eyes(Stone, _, dead_shape(Name)) :-
    shape_name(Stone, Name).
lack_of_eyes(_, _, no_eyes).

way_to_live(Stone, _, _, _, two_eyes) :-
    ( pass_alive(Stone) ; two_eyes(Stone) ).
way_to_live(Stone, Owner, Safe, _, joined(Friend)) :-
    member(Friend, Safe),
    stone(Friend, Owner),
    connected(Stone, Friend).
way_to_live(_, _, _, [], two_eyes).
way_to_live(_, _, _, _, eyes_or_out).
