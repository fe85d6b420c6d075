% Made by `miai learn corners`. Don't edit it.
%
% corner_sequence(Moves, Games): so many games began a corner with these Moves. In each Side-X/Y,
% Side is `a` for whoever came first or else `b`, and X and Y count lines from the corner.

corner_sequence([a-3/3, a-4/5], 50).
corner_sequence([a-3/3, a-4/6], 65).
corner_sequence([a-3/3, b-3/5], 75).
corner_sequence([a-3/3, b-3/6], 75).
corner_sequence([a-3/3, b-4/4, a-3/4, b-4/5, a-5/2, b-7/4], 42).
corner_sequence([a-3/3, b-4/6, a-6/4], 71).
corner_sequence([a-3/4, a-3/7], 41).
corner_sequence([a-3/4, a-5/3, a-3/7], 184).
corner_sequence([a-3/4, a-5/3, a-7/3], 40).
corner_sequence([a-3/4, a-5/3, b-2/4], 86).
corner_sequence([a-3/4, a-5/3, b-3/5, a-4/5, b-3/6, a-2/4], 57).
corner_sequence([a-3/4, a-5/3, b-3/6, a-5/5], 41).
corner_sequence([a-3/4, a-5/3, b-3/6, b-5/5], 47).
corner_sequence([a-3/4, a-5/3, b-3/7], 159).
corner_sequence([a-3/4, a-5/3, b-5/5], 95).
corner_sequence([a-3/4, a-5/3, b-6/3], 41).
corner_sequence([a-3/4, a-5/3, b-6/4, a-5/4], 59).
corner_sequence([a-3/4, a-5/3, b-6/4, a-6/3], 40).
corner_sequence([a-3/4, a-5/3, b-7/3], 112).
corner_sequence([a-3/4, a-5/4, a-7/3], 39).
corner_sequence([a-3/4, a-5/4, b-3/3], 51).
corner_sequence([a-3/4, a-5/4, b-3/5, a-4/5, b-3/6, a-2/4], 42).
corner_sequence([a-3/4, a-5/4, b-3/7], 45).
corner_sequence([a-3/4, a-5/4, b-4/3], 48).
corner_sequence([a-3/4, a-5/4, b-6/4], 54).
corner_sequence([a-3/4, a-5/4, b-7/3], 165).
corner_sequence([a-3/4, a-6/3, a-3/7], 103).
corner_sequence([a-3/4, a-6/3, b-3/6], 127).
corner_sequence([a-3/4, a-6/3, b-4/4], 48).
corner_sequence([a-3/4, a-6/3, b-6/5], 41).
corner_sequence([a-3/4, a-6/4, b-4/4], 47).
corner_sequence([a-3/4, b-3/6], 65).
corner_sequence([a-3/4, b-3/7], 98).
corner_sequence([a-3/4, b-4/4], 42).
corner_sequence([a-3/4, b-4/7, a-5/4], 61).
corner_sequence([a-3/4, b-5/3, a-3/7], 66).
corner_sequence([a-3/4, b-5/3, a-4/3, b-4/5], 41).
corner_sequence([a-3/4, b-5/3, a-4/3, b-5/4, a-3/6], 147).
corner_sequence([a-3/4, b-5/3, a-4/3, b-5/4, a-4/6], 98).
corner_sequence([a-3/4, b-5/3, a-4/5, a-4/3, b-5/4], 46).
corner_sequence([a-3/4, b-5/3, a-4/5, a-6/4, b-6/3], 39).
corner_sequence([a-3/4, b-5/3, a-4/5, a-6/4, b-7/3], 82).
corner_sequence([a-3/4, b-5/3, a-4/5, b-3/2], 56).
corner_sequence([a-3/4, b-5/3, a-4/5, b-5/5], 41).
corner_sequence([a-3/4, b-5/3, a-4/5, b-6/4], 84).
corner_sequence([a-3/4, b-5/3, a-4/5, b-6/5], 39).
corner_sequence([a-3/4, b-5/3, a-4/5, b-7/4], 85).
corner_sequence([a-3/4, b-5/3, a-4/6, a-4/3], 75).
corner_sequence([a-3/4, b-5/3, a-4/6, b-3/3, a-2/3, b-4/4], 59).
corner_sequence([a-3/4, b-5/3, a-5/4, b-6/4], 43).
corner_sequence([a-3/4, b-5/3, a-7/3, b-4/5], 48).
corner_sequence([a-3/4, b-5/3, a-7/3, b-5/5], 49).
corner_sequence([a-3/4, b-5/3, a-7/4, b-5/5, a-4/6], 87).
corner_sequence([a-3/4, b-5/3, a-7/4, b-6/5], 55).
corner_sequence([a-3/4, b-5/3, b-3/3], 38).
corner_sequence([a-3/4, b-5/3, b-3/6, a-4/5, b-4/6], 54).
corner_sequence([a-3/4, b-5/3, b-3/6, a-5/4], 39).
corner_sequence([a-3/4, b-5/3, b-3/7, a-4/5, a-4/3], 40).
corner_sequence([a-3/4, b-5/3, b-4/4], 45).
corner_sequence([a-3/4, b-5/3, b-4/5, a-3/5, b-4/6, a-3/6, b-4/7], 44).
corner_sequence([a-3/4, b-5/3, b-4/5, a-3/5, b-4/6, a-3/7, b-4/7], 70).
corner_sequence([a-3/4, b-5/3, b-4/5, a-4/4, b-5/4, a-5/5], 62).
corner_sequence([a-3/4, b-5/3, b-4/6, a-5/4, b-4/4, a-4/5, b-4/3, a-3/5, b-5/5, a-6/4, b-3/3, a-3/6], 49).
corner_sequence([a-3/4, b-5/3, b-4/7, a-4/5], 55).
corner_sequence([a-3/4, b-5/3, b-5/5], 44).
corner_sequence([a-3/4, b-5/3, b-5/6, a-3/7, b-3/3, a-2/3], 42).
corner_sequence([a-3/4, b-5/3, b-6/4, a-4/6, b-3/2], 75).
corner_sequence([a-3/4, b-5/3, b-7/3], 46).
corner_sequence([a-3/4, b-5/3, b-7/5], 40).
corner_sequence([a-3/4, b-5/4, a-3/6], 63).
corner_sequence([a-3/4, b-5/4, a-4/3], 38).
corner_sequence([a-3/4, b-5/4, a-4/6, b-3/3, a-2/3, b-4/3, a-2/2], 47).
corner_sequence([a-3/4, b-5/4, a-4/6, b-3/3, a-2/3, b-4/3, a-2/5], 41).
corner_sequence([a-3/4, b-5/4, a-5/3, b-4/4, a-4/3, b-3/5, a-6/3, b-2/4, a-3/3], 42).
corner_sequence([a-3/4, b-5/4, a-5/3, b-4/4, a-4/3, b-3/5, a-6/3, b-6/4, a-7/4, b-3/3, a-2/4, b-3/2, a-2/3, b-7/3], 48).
corner_sequence([a-3/4, b-5/4, a-5/3, b-4/4, a-4/3, b-3/5, a-6/4], 39).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, a-6/4], 70).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, b-6/4, a-3/6, b-4/4, a-3/3], 40).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, b-6/4, a-3/6, b-5/7], 62).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, b-6/4, a-4/5], 58).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, b-7/4, a-3/6], 193).
corner_sequence([a-3/4, b-5/4, a-5/3, b-6/3, a-4/3, b-7/4, a-6/5], 43).
corner_sequence([a-3/4, b-5/4, a-5/5, b-3/3], 47).
corner_sequence([a-3/4, b-5/4, a-5/5, b-6/5, a-4/5, b-7/4], 53).
corner_sequence([a-3/4, b-5/4, a-7/3, b-3/3, a-2/3, b-4/3], 52).
corner_sequence([a-3/4, b-5/4, a-7/3, b-3/3, a-3/7, b-4/4], 39).
corner_sequence([a-3/4, b-5/4, a-7/3, b-3/3, a-4/3, b-4/4, a-5/3, b-6/3, a-6/4, b-6/2, a-3/2, b-2/3, a-5/2], 40).
corner_sequence([a-3/4, b-5/4, a-7/3, b-6/5], 50).
corner_sequence([a-3/4, b-5/4, a-7/4, b-5/6, a-3/6, b-3/3, a-2/3], 40).
corner_sequence([a-3/4, b-5/4, b-3/3, a-2/3, b-4/3, a-2/5], 79).
corner_sequence([a-3/4, b-5/4, b-3/3, b-4/4, a-3/5], 39).
corner_sequence([a-3/4, b-5/4, b-3/5], 53).
corner_sequence([a-3/4, b-5/4, b-4/6], 104).
corner_sequence([a-3/4, b-5/4, b-4/7, a-5/5, b-6/5, a-5/6, b-4/4], 46).
corner_sequence([a-3/4, b-6/3, a-4/3, b-6/5], 64).
corner_sequence([a-3/4, b-6/3, a-5/4, b-4/2], 43).
corner_sequence([a-3/4, b-6/3, b-3/3, a-4/3, b-4/4, a-3/2, b-2/3, a-5/4, b-4/5, a-5/3, b-2/2], 70).
corner_sequence([a-3/4, b-6/4, a-4/6], 59).
corner_sequence([a-3/4, b-6/4, a-5/3], 95).
corner_sequence([a-3/5, a-4/3], 163).
corner_sequence([a-3/5, b-4/3, a-6/3], 39).
corner_sequence([a-3/5, b-4/3, a-6/4], 42).
corner_sequence([a-3/5, b-5/4, a-4/3, b-5/3, a-4/2], 63).
corner_sequence([a-3/6, b-6/4], 38).
corner_sequence([a-3/6, b-7/3], 67).
corner_sequence([a-3/7], 57).
corner_sequence([a-4/4, a-3/4], 47).
corner_sequence([a-4/4, a-3/5], 42).
corner_sequence([a-4/4, a-3/6, a-5/3], 120).
corner_sequence([a-4/4, a-3/6, a-6/3], 44).
corner_sequence([a-4/4, a-3/6, a-7/3], 55).
corner_sequence([a-4/4, a-3/6, b-4/2], 81).
corner_sequence([a-4/4, a-3/6, b-4/3, a-5/3], 44).
corner_sequence([a-4/4, a-3/6, b-4/7, a-4/6], 51).
corner_sequence([a-4/4, a-3/6, b-5/2, a-4/2], 43).
corner_sequence([a-4/4, a-3/6, b-6/3, a-4/2], 44).
corner_sequence([a-4/4, a-3/6, b-6/3, a-5/3, b-6/4], 58).
corner_sequence([a-4/4, a-3/6, b-7/3], 53).
corner_sequence([a-4/4, a-3/7, a-5/3], 81).
corner_sequence([a-4/4, a-3/7, b-3/3, a-4/3, b-3/4], 41).
corner_sequence([a-4/4, a-3/7, b-4/3], 66).
corner_sequence([a-4/4, a-3/7, b-4/7], 42).
corner_sequence([a-4/4, a-3/7, b-6/3, a-4/3], 40).
corner_sequence([a-4/4, a-4/6, b-4/3], 45).
corner_sequence([a-4/4, a-4/7], 228).
corner_sequence([a-4/4, a-5/7], 38).
corner_sequence([a-4/4, a-6/7], 38).
corner_sequence([a-4/4, a-7/7], 56).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/3, b-5/2, a-6/2, b-6/3, a-5/4, b-7/2, a-4/2, b-6/1, a-3/2], 87).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/3, b-5/2, a-6/3, b-6/2, a-7/3], 52).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/4, b-5/3], 56).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/4, b-6/2, a-6/3], 44).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/4, b-6/2, b-7/3], 75).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-5/4, b-6/3], 62).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-6/3, b-5/3, a-5/4, b-6/2, a-2/3, b-2/2, a-5/2], 56).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-6/3, b-5/3, a-5/4, b-6/2, a-7/3, b-7/2], 39).
corner_sequence([a-4/4, b-3/3, a-3/4, b-4/3, a-6/3, b-6/2], 90).
corner_sequence([a-4/4, b-3/4, a-3/3, b-3/5], 41).
corner_sequence([a-4/4, b-3/6, a-2/5], 104).
corner_sequence([a-4/4, b-3/6, a-3/4], 122).
corner_sequence([a-4/4, b-3/6, a-3/5, b-4/6, a-6/3], 79).
corner_sequence([a-4/4, b-3/6, a-3/5, b-4/6, a-6/4, b-3/3], 78).
corner_sequence([a-4/4, b-3/6, a-3/5, b-4/6, a-6/4, b-7/7], 55).
corner_sequence([a-4/4, b-3/6, a-4/6, b-4/5, a-5/5, b-3/5], 41).
corner_sequence([a-4/4, b-3/6, a-4/6, b-4/7, a-3/5, b-5/6, a-4/5], 55).
corner_sequence([a-4/4, b-3/6, a-4/6, b-4/7, a-5/6], 73).
corner_sequence([a-4/4, b-3/6, a-5/6], 63).
corner_sequence([a-4/4, b-3/6, a-6/3, a-2/4], 128).
corner_sequence([a-4/4, b-3/6, a-6/3, a-3/5, b-4/6], 135).
corner_sequence([a-4/4, b-3/6, a-6/3, a-4/6], 61).
corner_sequence([a-4/4, b-3/6, a-6/3, a-4/7], 39).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, a-3/3, a-2/3], 42).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, a-3/3, b-2/3], 42).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, a-3/3, b-5/6], 46).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, a-3/7], 40).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, b-3/3, a-3/5], 40).
corner_sequence([a-4/4, b-3/6, a-6/3, b-2/4, b-5/6], 40).
corner_sequence([a-4/4, b-3/6, a-6/3, b-3/3, a-3/4, b-2/4], 48).
corner_sequence([a-4/4, b-3/6, a-6/3, b-3/4, a-3/3, b-2/3, a-3/5, b-2/4, a-4/5, b-2/5, a-3/2, b-4/6], 49).
corner_sequence([a-4/4, b-3/6, a-6/3, b-3/4, a-3/3, b-2/3, a-3/5, b-2/4, a-4/5, b-2/5, a-4/6], 42).
corner_sequence([a-4/4, b-3/6, a-6/3, b-5/6, a-2/4], 57).
corner_sequence([a-4/4, b-3/6, a-6/3, b-5/6, a-3/5, b-2/6], 56).
corner_sequence([a-4/4, b-3/6, a-6/3, b-7/4, a-7/3], 48).
corner_sequence([a-4/4, b-3/6, a-6/4, a-3/5, b-4/6], 63).
corner_sequence([a-4/4, b-3/6, a-6/4, b-2/4, a-3/3], 248).
corner_sequence([a-4/4, b-3/6, a-6/4, b-2/4, b-3/3], 55).
corner_sequence([a-4/4, b-3/6, a-6/4, b-3/3, a-3/4, b-2/4, a-2/5, b-2/3, a-3/5, b-5/2], 57).
corner_sequence([a-4/4, b-3/6, a-6/4, b-3/3, a-3/4, b-2/4, a-4/3, b-2/2, a-3/2, b-2/3], 66).
corner_sequence([a-4/4, b-3/6, a-6/4, b-5/5, a-5/4], 40).
corner_sequence([a-4/4, b-3/6, a-6/4, b-5/6], 64).
corner_sequence([a-4/4, b-3/6, a-7/3], 72).
corner_sequence([a-4/4, b-3/6, b-3/3, a-3/4, b-4/3, a-5/4, b-2/4, a-2/5, b-2/3, a-2/6, b-6/3], 52).
corner_sequence([a-4/4, b-3/6, b-3/3, a-3/4, b-4/3, a-5/4, b-2/4, a-2/5, b-2/3, a-3/5, b-6/3, a-7/5], 46).
corner_sequence([a-4/4, b-3/6, b-3/3, a-4/3, b-3/4, a-4/5, b-2/6, a-5/7], 54).
corner_sequence([a-4/4, b-3/6, b-3/3, a-4/3, b-3/4, a-4/5, b-3/2, a-4/6], 47).
corner_sequence([a-4/4, b-3/6, b-5/6, a-6/3], 39).
corner_sequence([a-4/4, b-3/6, b-5/6, a-6/4, a-3/5], 61).
corner_sequence([a-4/4, b-3/6, b-5/6, a-6/4, b-2/4, a-3/3], 50).
corner_sequence([a-4/4, b-3/6, b-6/3, a-4/6, b-3/3, a-4/3], 42).
corner_sequence([a-4/4, b-3/6, b-6/3, a-4/6, b-4/7, a-5/6, b-3/3, a-3/5, b-4/3], 42).
corner_sequence([a-4/4, b-3/6, b-6/3, a-4/6, b-4/7, a-5/6, b-3/4], 44).
corner_sequence([a-4/4, b-3/6, b-6/3, a-4/6, b-4/7, a-5/6, b-3/5, a-3/4], 44).
corner_sequence([a-4/4, b-3/6, b-6/3, a-5/5, b-3/3], 49).
corner_sequence([a-4/4, b-3/6, b-6/3, a-6/4, b-7/4, a-6/5, b-3/3], 42).
corner_sequence([a-4/4, b-3/6, b-6/3, a-6/4, b-7/4, a-6/5, b-4/3, a-3/3, b-5/3], 53).
corner_sequence([a-4/4, b-3/6, b-6/4, a-4/6, b-3/3], 58).
corner_sequence([a-4/4, b-3/6, b-6/4, a-4/6, b-4/7], 68).
corner_sequence([a-4/4, b-3/6, b-6/4, a-6/5], 43).
corner_sequence([a-4/4, b-3/7, a-3/5], 52).
corner_sequence([a-4/4, b-3/7, a-7/3], 49).
corner_sequence([a-4/4, b-3/7, b-6/3], 41).
corner_sequence([a-4/4, b-4/6, a-6/4], 91).
corner_sequence([a-4/4, b-4/7], 133).
corner_sequence([a-4/4, b-5/7], 54).
corner_sequence([a-4/4, b-6/7], 57).
corner_sequence([a-4/4, b-7/7], 49).
corner_sequence([a-4/5, a-4/3], 88).
corner_sequence([a-4/5, b-4/3, a-3/3, b-3/2, a-3/4, b-5/2], 47).
corner_sequence([a-4/5, b-4/3, a-6/4], 44).
corner_sequence([a-4/6], 38).
