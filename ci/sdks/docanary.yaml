version: 2
extractor: off
subjects: {client: {command: python3 $PROJECT/client.py}}
