:- module(miai_wording,
          [ sentence/2                  % +Idea, -Text
          ]).

/** <module> The sentence for each idea of an explanation
*/

:- use_module(library(apply)).
:- use_module(library(lists)).

sentence(Idea, Text) :-
    words(Idea, Format, Arguments),
    !,
    maplist(capitalised, Arguments, Words),
    format(string(Text), Format, Words).

capitalised(black, 'Black') :- !.
capitalised(white, 'White') :- !.
capitalised(Word, Word).

words(verdict(Kind, Stone, Owner, Result, Mover, Line), Format, Arguments) :-
    subject(Kind, Subject, Others),
    result_words(Kind, Result, Verb),
    (   is_won_by(Mover, Owner, Result)
    ->  (   Line = [Mover-Move|_]
        ->  Condition-More = ", if ~w plays ~w."-[Mover, Move]
        ;   Condition-More = ", with ~w to play."-[Mover]
        )
    ;   Condition-More = ", even if ~w plays first."-[Mover]
    ),
    atomic_list_concat(["~w's ", Subject, " ", Verb, Condition], Format),
    append([[Owner, Stone], Others, More], Arguments).
words(shape(Name), "Its shape is the ~w.", [Name]).
words(vital_point(Move), "The vital point is ~w: whoever plays there first wins the fight.", [Move]).
words(capture(Move), "It is in atari, and ~w takes it.", [Move]).
words(atari(Move), "After the atari at ~w it has nowhere to go.", [Move]).
words(double_atari(Move), "The move at ~w is a double atari, so one of the two chains is lost.", [Move]).
words(snapback(Move), "It is a snapback: to take the stone at ~w leaves the chain in atari.", [Move]).
words(connect_and_die(Move), "After the atari at ~w, to connect only loses more stones.", [Move]).
words(ladder(Move), "The atari at ~w starts a ladder, and nothing breaks it.", [Move]).
words(net(Move), "The move at ~w is a net, which blocks every way out.", [Move]).
words(throw_in(Colour, Move), "~w throws in at ~w, giving up a stone to take a liberty or an eye.", [Colour, Move]).
words(short_of_liberties(Colour, Point), "~w is short of liberties: to play ~w would be self-atari.", [Colour, Point]).
words(miai(Colour, A, B), "Then ~w and ~w are miai, so ~w gets one of them.", [A, B, Colour]).
words(play([First, Second|Rest]), "Play may go ~w.", [Text]) :-
    maplist(move_text, [First, Second|Rest], Moves),
    atomic_list_concat(Moves, ', ', Text).
words(ko(Point), "Now it is a ko, at ~w.", [Point]).
words(seki, "Neither side can then take the other's stones.", []).
words(taken, "That takes the stones off the board.", []).
words(false_eye(Point), "The eye at ~w is then false, so the group can't make two.", [Point]).
words(dead_shape(Name), "All that is left is the ~w, which makes only one eye.", [Name]).
words(no_eyes, "The group then has no room for two eyes.", []).
words(two_eyes, "The group is then sure of two eyes.", []).
words(joined(Friend), "The group is then connected to the stones at ~w.", [Friend]).
words(eyes_or_out, "The group then makes two eyes, or gets out into the open.", []).
words(liberties(Count), "It then has ~w liberties, and can't be caught.", [Count]) :-
    Count > 1.

is_won_by(_, _, ko) :- !.
is_won_by(Owner, Owner, Result) :- !, Result \== failure.
is_won_by(_, _, failure).

subject(life, "group at ~w", []).
subject(capture, "chain at ~w", []).
subject(link(Other), "stones at ~w and ~w", [Other]).

result_words(life, success, "lives").
result_words(life, seki, "lives in seki").
result_words(life, ko, "has a ko for its life").
result_words(life, failure, "dies").
result_words(capture, success, "is safe from capture").
result_words(capture, ko, "hangs on a ko").
result_words(capture, failure, "is captured").
result_words(link(_), success, "are connected").
result_words(link(_), ko, "are connected only by a ko").
result_words(link(_), failure, "are cut apart").

move_text(Colour-Move, Text) :-
    capitalised(Colour, Side),
    format(atom(Text), "~w ~w", [Side, Move]).
