# What the corpus readers need to know about English. None of it is read when a pipeline runs.
encoder: sentence-transformers/all-MiniLM-L6-v2
fillers: uh um uhm erm er eh ah uhh umm

# Lemmas with a basic semantic category of their own, by word class.
verbs:
  select: select choose pick prefer decide book reserve opt
  suggest: suggest propose recommend offer advise invite
  meet: meet join gather visit attend convene
  utter: say tell talk speak ask call mention discuss answer
  is: be become seem remain
  have: have own get keep possess
  move: go come move travel fly drive arrive leave return walk
prepositions:
  here: at in on near inside within around by during
  source: from since out off
  destination: to into onto toward towards until till til through
words:
  question: what when where who whom whose which why how
  "no": no not n't nt never nope nah uh-uh huh-uh neither nor none nothing
  "yes": yes yeah yep yup yea ok okay alright mm-hmm uh-huh mhm
  animate: >-
    i me my mine myself you your yours yourself he him his himself she her hers herself we us our ours ourselves
    they them their theirs themselves someone somebody anyone anybody everyone everybody nobody
  location: here there somewhere anywhere everywhere nowhere home abroad upstairs downstairs nearby
  time: >-
    now today tomorrow tonight yesterday later earlier soon ago early late o'clock a.m. p.m. am pm noon midnight
    morning afternoon evening night weekend day week month year hour minute monday tuesday wednesday thursday
    friday saturday sunday january february march april may june july august september october november december
additives: please then also too just only even so well anyway however maybe perhaps still
instrument: with via using
recipient: to for
time-from: from since after starting
time-to: to until till til by before through

# What a speaker says between a slip and its correction.
cues: [
  "no", "no", "no", sorry, sorry, i mean, i mean, i meant, no wait, wait no, wait, no sorry, sorry i mean, or rather,
  no i mean, actually, actually no, no actually, make that, no make that, scratch that, oops, oh no, no no, sorry no,
  correction, excuse me, i'm sorry, wait no i meant, sorry i meant, no make it, actually make that, or no, oh sorry,
  hang on, oh wait, strike that,
]
"rare cues": [
  or, rather, oh, instead, tell me, nope, err, ugh, ahh, well, better yet, or better, i guess, not that, let me rephrase,
  i want to know, to say, to ask, make it, my bad, whoops, hmm, more specifically, specifically, forget that, just,
  hold on, never mind, nevermind, change that to, i should say, should i say, that is, shoot, darn, i need to know, like,
]
