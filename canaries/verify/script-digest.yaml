fixture: greeter
subjects: [docanary]
steps:
  - run: |
      echo '. "$PROJECT/words.sh"' >>bin/greet
      for word in one two; do
        echo "echo $word" >words.sh
        docanary verify --receipt ../$word.json >/dev/null
        grep '^      "sha256"' ../$word.json
      done | uniq -c | awk '{ print $1 }'
    stdout: {is: 2}
